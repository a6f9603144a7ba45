import type { HookEvent } from '../../../domain/HookEvent';
import { MAX_DETAIL_LENGTH, summarize } from '../step/summarize';
import { originOf } from './originOf';
import { summarizeCommand } from './summarizeCommand';
import { summarizePath } from './summarizePath';
import { addNote } from './turnFiles';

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
