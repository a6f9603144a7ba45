import { InputError } from '../../domain/errors';
import { findProjectRoot } from '../../project/findProject';
import type { Offer } from '../../setup/copies/listOffers';
import { planAdd } from '../../setup/copies/planAdd';
import { refusePlugAndPlay } from '../../setup/packageManager';
import { openFolder } from '../../support/folder';
import { ownCommand } from '../../support/launcher';
import { print } from '../../support/print';
import { asPrintableLines, countOf, quoteForTerminal } from '../../support/text';
import { applyCopies } from '../applyCopies';
import { type Command, parseFlags } from '../parseFlags';
import { readUpkeep, SETUP_FLAGS } from './init';

const describeOffers = (offers: Offer[]): string => {
  const section = (title: string, hasHooks: boolean | null): string[] => {
    const lines = offers
      .filter((offer) => offer.hasHooks === hasHooks)
      .map(({ name, source }) => `  ${name.padEnd(24)}  ${ownCommand()} add ${quoteForTerminal(source)}`);
    return lines.length > 0 ? [title, ...lines] : [];
  };
  const others = offers.filter(({ hasHooks }) => hasHooks === false).map(({ name }) => name);
  return asPrintableLines([
    ...section('these lie in other repositories, and may have hooks:', null),
    ...(others.length > 0
      ? [`with no hooks, ${countOf(others.length, 'plugin')}: ${others.join(', ')}`]
      : []),
    ...section('these have hooks:', true),
  ]);
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({
    args,
    flags: { ...SETUP_FLAGS, as: 'text', full: 'switch' },
    takesWords: true,
  });
  const [source] = words;
  if (source === undefined || words.length > 1)
    throw new InputError('add takes one source, before its flags', {
      fix: `name it as in \`${ownCommand()} add github:acme/roles/safety#v1.2.0\``,
    });
  const snapshot = openFolder({ root: findProjectRoot({ cwd: flags.cwd ?? '.' }) });
  await refusePlugAndPlay({ snapshot });

  const plan = await planAdd({
    snapshot,
    source,
    name: flags.as,
    agents: flags.hooks,
    ...readUpkeep(flags),
  });
  if ('offers' in plan) {
    print(describeOffers(plan.offers));
    throw new InputError('the source is no role itself, so nothing was added', {
      fix: 'run one of the commands that are listed',
    });
  }
  await applyCopies({ snapshot, parts: plan.parts, isDryRun: flags['dry-run'], isFull: flags.full });
  return 0;
};
