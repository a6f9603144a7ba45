import { isAbsolute, resolve } from 'node:path';
import type { HookEventOf } from '../../domain/HookEvent';
import { posixRelative } from '../../support/paths';
import { MAX_DETAIL_LENGTH, summarize } from '../step/redactStep';
import type { CommandRun } from './TurnNote';

// most commands have no sign of text on its way to a file, and are not worth loading the parser for
const MAY_HOLD_CONTENT =
  /<<|>(?!&| ?\/dev\/null)|\b(?:tee|sponge|dd|g?sed|perl|yq|apply|out-file)\b|write|append|dump|patch|-content/i;

export const summarizeCommand = async (command: string): Promise<string> =>
  summarize(
    MAY_HOLD_CONTENT.test(command) ? (await import('./omitContents')).omitContents(command) : command,
    MAX_DETAIL_LENGTH,
  );

/** from the project root, with forward slashes; a file outside of it keeps its whole path */
export const summarizePath = ({ path, root }: { path: string; root: string }): Promise<string> => {
  const absolute = resolve(root, path);
  const inner = posixRelative(root, absolute);
  return summarize(inner.startsWith('../') || isAbsolute(inner) ? absolute : inner, MAX_DETAIL_LENGTH);
};

/** what is kept of a command: never its output */
export const describeCommand = async (event: HookEventOf<'shell:after'>): Promise<CommandRun> => ({
  command: await summarizeCommand(event.command),
  exitCode: event.exitCode,
  durationMs: event.duration,
  failed: event.metadata.failed === true || undefined,
});
