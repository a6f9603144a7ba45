import type { ListedHook, ListedReach, Listing } from '../../domain/Listing';
import { withoutOpening } from '../../domain/pluginCommand';
import { ownCommand } from '../../support/launcher';
import type { Paint } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';
import { renderBroken, renderNotices } from './renderStatus';

// This is as wide as the built-in guards need. A longer text shifts only its own row.
const MOST_ALIGNED = 70;

const markOf = (reach: ListedReach | undefined): string => {
  if (!reach) return '?';
  if (reach.isExcepted) return '·';
  if (reach.events.length === 0) return '-';
  return reach.broken ? '✗' : reach.gap ? '~' : '✓';
};

const RARER_MARKS = { '✗': 'broken', '·': 'not meant for it', '?': 'up to its supplier' };

const renderLegend = (hooks: ListedHook[], { brains: agents }: Listing): string => {
  const used = new Set(hooks.flatMap((hook) => agents.map(({ id }) => markOf(hook.brains[id]))));
  const rarer = Object.entries(RARER_MARKS).flatMap(([mark, meaning]) =>
    used.has(mark) ? `${mark} ${meaning}` : [],
  );
  return ['✓ fires', '~ fires in part', '- cannot fire', ...rarer].join('   ');
};

const titleOf = (scope: Listing['handWritten'][number]['scope']): string =>
  scope ? `${scope.kind === 'nested' ? 'nested project' : scope.kind} ${scope.name}` : 'hand-written';

/** Gives a table with a row for each hook and a column for each agent, and then what each agent lacks and needs. */
export const renderListing = ({ listing, paint }: { listing: Listing; paint: Paint }): string => {
  const agents = listing.brains;
  const sections = [
    ...listing.roles,
    ...listing.handWritten.map(({ file, scope, hooks }) => ({ author: titleOf(scope), source: file, hooks })),
  ];
  const hooks = sections.flatMap((section) => section.hooks);
  const width = Math.min(
    MOST_ALIGNED,
    hooks.reduce((most, { on }) => Math.max(most, on.length), 'fires at'.length),
  );
  const row = (cells: string[], on: string, name: string): string =>
    asPrintable(
      `  ${[...agents.map(({ id }, index) => cells[index]?.padEnd(id.length)), on.padEnd(width), name].join('  ')}`,
    );

  const table = sections.flatMap((role) => [
    paint('bold', asPrintable(role.author)) + paint('dim', asPrintable(` (${role.source})`)),
    ...role.hooks.map((hook) =>
      row(
        agents.map(({ id }) => markOf(hook.brains[id])),
        hook.on,
        withoutOpening(hook.name) + (hook.timeout ? `  (${hook.timeout} s)` : ''),
      ),
    ),
    ...(role.hooks.length === 0 ? ['  no hooks'] : []),
  ]);
  const notes = agents.flatMap(({ id, name, configFile, trust, versionTried }) => [
    `${paint('bold', asPrintable(name))}${configFile ? paint('dim', ` (${configFile}${versionTried ? '' : '; not tried in the real client'})`) : ''}`,
    asPrintable(`  trust step: ${trust}`),
    ...[...new Set(hooks.flatMap((hook) => hook.brains[id]?.gap ?? []))].map((gap) =>
      asPrintable(`  it ${gap}`),
    ),
  ]);
  const ids = agents.map(({ id }) => id);
  return [
    paint('dim', row(ids, 'fires at', 'hook')),
    ...table,
    paint('dim', renderLegend(hooks, listing)),
    ...listing.unjudged.map(({ file, hooks, reason }) =>
      paint('dim', asPrintable(`not judged: ${countOf(hooks, 'hook')} in ${file}, because ${reason}`)),
    ),
    '',
    ...notes,
    ...renderBroken({ ...listing, paint }),
    ...renderNotices({ ...listing, paint }),
    ...(listing.inSync
      ? []
      : [`${paint('red', '✗')} the configs have drifted, so this holds only after \`${ownCommand()} sync\``]),
    '',
  ].join('\n');
};
