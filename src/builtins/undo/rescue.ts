import { posix } from 'node:path';
import { codeOf, messageOf } from '../../domain/errors';
import type { HookResult } from '../../domain/HookDefinition';
import { readGit } from '../../shell/readArgs';
import type { Trace } from '../../shell/Trace';
import { findRepoTop } from '../../support/paths';
import { realPathOf } from '../../support/realPath';
import { asPrintable, countOf } from '../../support/text';
import type { AllowList } from '../guard/allowList';
import { allowedRunsOf } from '../guard/commands/allowCommands';
import { findUnsaved } from './findUnsaved';
import { withStaged } from './staged';
import { bytesOf, MAX_BYTES, type RescuedFile, saveRescue, TooMuch } from './store';
import { targetsOf } from './targets';

// a hook that overruns its 5 seconds is passed over, and the command would then run with nothing saved
const TIME_LIMIT = 3500;

const describeFiles = (files: RescuedFile[]): string =>
  `${countOf(files.length, 'unsaved file')} (${asPrintable(files[0]?.path.slice(-60) ?? '')}${files.length > 1 ? ', …' : ''})`;

const SAYS_NOTHING_PRIVATE = /^(?:\d?[<>&|;]+\d?|-[A-Za-z]{1,3}|--[a-z-]*|\$\w+|[.*/]+)$/;

/** A command may hold a credential in any form, so a rescue keeps only its programs, flags and the files that it changes. */
const outlineOf = ({ command, runs, changes }: Trace): string => {
  const known = new Set([
    ...runs.flatMap(({ name, args }) => (name === 'git' ? [name, readGit(args).verb] : name)),
    ...runs.map(({ cwd }) => posix.basename(cwd)),
    ...changes.map(({ path }) => posix.basename(path)),
  ]);
  const outline = command.slice(0, 1000).replace(/[^\s"';]+/g, (word) => {
    const isKnown = !/[:=@]/.test(word) && known.has(posix.basename(word));
    return isKnown || SAYS_NOTHING_PRIVATE.test(word) ? word : '…';
  });
  return outline.replace(/…(?:\s+…)+/g, '…');
};

const refusalFor = (error: unknown): string =>
  error instanceof TooMuch
    ? 'Refused: this command may destroy more unsaved files than can be copied first. Name fewer, or move them aside.'
    : `Refused: this command may destroy unsaved files, and copying them failed. Move them aside instead. The cause: ${asPrintable(codeOf(error)?.match(/^E[A-Z]+$/)?.[0] ?? messageOf(error))}.`;

/** .what = copies what a command would destroy for good, and tells the model and the user; a copy that fails is a refusal */
export const rescue = async (
  { trace, allow, isLive }: { trace: Trace; allow: AllowList; isLive: boolean },
  root: string,
): Promise<HookResult | undefined> => {
  const top = realPathOf(findRepoTop(root) ?? root);
  const targets = targetsOf(trace, top);
  if (targets.length === 0) return undefined;

  const deadline = Date.now() + TIME_LIMIT;
  const checkTime = (): void => {
    if (Date.now() > deadline) throw new TooMuch();
  };
  let timer: NodeJS.Timeout | undefined;
  const slowGit = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new TooMuch()), TIME_LIMIT);
  });
  try {
    const search = findUnsaved({ top, targets, checkTime }).then((found) =>
      withStaged(found, { top, targets }),
    );
    const files = await Promise.race([search, slowGit]);
    if (files.length === 0) return undefined;
    if (bytesOf(files) > MAX_BYTES) throw new TooMuch();
    if (!isLive)
      return { context: `${describeFiles(files)} would be copied first, for \`rhachet-hooks undo\`.` };
    const id = saveRescue({ root, top, command: outlineOf(trace), files, checkTime });
    // with no terminal to ask in, a plain npx would install whatever the registry has under our name
    const note = `Copied ${describeFiles(files)} that this command may destroy. To restore: npx --no-install rhachet-hooks undo ${id}`;
    return { context: note, message: note };
  } catch (error) {
    const isAllowed = allowedRunsOf(allow, trace);
    if (targets.every(({ run, isGuess }) => isGuess || isAllowed(run)))
      return { warning: 'this command runs with no copy of the unsaved files that it may destroy' };
    return {
      blocked: true,
      reason: `${refusalFor(error)} The user can run it, or allow it in the setting guard.allowCommands.`,
    };
  } finally {
    clearTimeout(timer);
  }
};
