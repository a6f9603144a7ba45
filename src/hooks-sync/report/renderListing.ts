import type { Paint } from '../../support/paint';
import { asPrintable } from '../../support/text';
import type { ListedHook, Listing } from '../listHooks';
import { renderNotices } from './renderStatus';

// as wide as the built-in guards need; a longer one shifts only its own row
const MOST_ALIGNED = 45;

const markOf = (reach: ListedHook['brains'][string] | undefined): string => {
  if (!reach) return '?';
  return reach.events.length === 0 ? '-' : reach.gap ? '~' : '✓';
};

/** a table with a row for each hook and a column for each agent, then what each agent lacks and needs */
export const renderListing = ({ listing, paint }: { listing: Listing; paint: Paint }): string => {
  const { brains, roles } = listing;
  const hooks = roles.flatMap((role) => role.hooks);
  const width = Math.min(
    MOST_ALIGNED,
    hooks.reduce((most, { on }) => Math.max(most, on.length), 'fires at'.length),
  );
  const row = (cells: string[], on: string, name: string): string =>
    asPrintable(
      `  ${[...brains.map(({ id }, index) => cells[index]?.padEnd(id.length)), on.padEnd(width), name].join('  ')}`,
    );

  const table = roles.flatMap((role) => [
    paint('bold', asPrintable(role.author)) + paint('dim', asPrintable(` (${role.source})`)),
    ...role.hooks.map((hook) =>
      row(
        brains.map(({ id }) => markOf(hook.brains[id])),
        hook.on,
        hook.timeout ? `${hook.name}  (${hook.timeout} s)` : hook.name,
      ),
    ),
    ...(role.hooks.length === 0 ? ['  no hooks'] : []),
  ]);
  const agents = brains.flatMap(({ id, name, configFile, trust, versionTried }) => [
    `${paint('bold', asPrintable(name))}${configFile ? paint('dim', ` (${configFile}${versionTried ? '' : '; not tried in the real client'})`) : ''}`,
    asPrintable(`  trust step: ${trust}`),
    ...[...new Set(hooks.flatMap((hook) => hook.brains[id]?.gap ?? []))].map((gap) =>
      asPrintable(`  it ${gap}`),
    ),
  ]);
  return [
    paint(
      'dim',
      row(
        brains.map(({ id }) => id),
        'fires at',
        'hook',
      ),
    ),
    ...table,
    paint(
      'dim',
      `✓ fires   ~ fires in part   - cannot fire${brains.some(({ configFile }) => !configFile) ? '   ? up to its supplier' : ''}`,
    ),
    '',
    ...agents,
    ...renderNotices({ ...listing, paint }),
    ...(listing.inSync
      ? []
      : [`${paint('red', '✗')} the configs have drifted, so this holds only after \`rhachet-hooks sync\``]),
    '',
  ].join('\n');
};
