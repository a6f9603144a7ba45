import { resolve } from 'node:path';
import type { HookContext } from '../../../domain/HookDefinition';
import type { HookEvent, HookEventOf } from '../../../domain/HookEvent';
import { isWithin, posixRelative } from '../../../support/paths';
import { MAX_DETAIL_LENGTH, summarize } from '../step/redactStep';
import { appendToTrail } from '../store/trail';
import { omitContents } from './omitContents';
import { addNote, type CommandRun, originOf } from './TurnNote';

// Most commands have no sign of text on its way to a file, and are not worth loading the parser for.
const MAY_HOLD_CONTENT =
  /<<|>(?!&| ?\/dev\/null)|\b(?:tee|sponge|dd|g?sed|perl|yq|apply|out-file)\b|write|append|dump|patch|-content/i;

export const summarizeCommand = async (command: string): Promise<string> =>
  summarize(MAY_HOLD_CONTENT.test(command) ? omitContents(command) : command, MAX_DETAIL_LENGTH);

/** A path leads from the project's root, with forward slashes. A file outside of it keeps its whole path. */
const summarizePath = ({ path, root }: { path: string; root: string }): Promise<string> => {
  const absolute = resolve(root, path);
  return summarize(isWithin(absolute, root) ? posixRelative(root, absolute) : absolute, MAX_DETAIL_LENGTH);
};

/** A command's output is never kept. */
const describeCommand = async (event: HookEventOf<'shell:after'>): Promise<CommandRun> => ({
  command: await summarizeCommand(event.command),
  exitCode: event.exitCode,
  durationMs: event.duration,
  failed: event.metadata.failed === true || undefined,
});

const WRITING_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];

/** Notes a command that ran or a file that changed. Other tools leave no trace. */
export const noteWork = async ({ event, cwd: root }: HookContext): Promise<void> => {
  if (event.type === 'shell:after')
    return addNote(originOf({ event, root }), { command: await describeCommand(event) });
  if (event.type !== 'tool:after' || !WRITING_TOOLS.includes(event.toolName) || event.metadata.failed) return;
  const path = event.input.file_path ?? event.input.notebook_path;
  if (typeof path !== 'string') return;
  const file = { path: await summarizePath({ path, root }), deleted: event.metadata.deleted === true };
  addNote(originOf({ event, root }), { file });
};

const subjectOf = async (event: HookEvent, root: string): Promise<string | undefined> => {
  const fields: Record<string, unknown> = event.type === 'tool:before' ? event.input : { ...event };
  const path = fields.path ?? fields.file_path ?? fields.notebook_path;
  if (typeof fields.command === 'string') return summarizeCommand(fields.command);
  if (typeof path === 'string') return summarizePath({ path, root });
  if (event.type === 'tool:before') return summarize(event.toolName, MAX_DETAIL_LENGTH);
  if (event.type !== 'mcp:before') return undefined;
  return summarize([event.server, event.method].filter(Boolean).join('/'), MAX_DETAIL_LENGTH);
};

export const noteRefusal = async (input: { event: HookEvent; reason: string; root: string }): Promise<void> =>
  addNote(originOf(input), {
    blocked: {
      event: input.event.type,
      subject: await subjectOf(input.event, input.root),
      reason: await summarize(input.reason, MAX_DETAIL_LENGTH),
    },
  });

export const recordCommand = async ({ event, cwd: root }: HookContext<'shell:after'>): Promise<void> =>
  appendToTrail({
    root,
    entry: { kind: 'shell', ...originOf({ event, root }), ...(await describeCommand(event)) },
  });
