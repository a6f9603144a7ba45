import type { HookContext } from '../../domain/HookDefinition';
import type { HookEvent } from '../../domain/HookEvent';
import { MAX_DETAIL_LENGTH, summarize } from '../step/redactStep';
import { appendToTrail } from '../store/trail';
import { describeCommand, summarizeCommand, summarizePath } from './summarizeCall';
import { addNote, originOf } from './TurnNote';

const WRITING_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];

/** notes a command that ran or a file that changed; other tools leave no trace */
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
