import type { HookContext } from '../../../domain/HookDefinition';
import { describeCommand } from './describeCommand';
import { originOf } from './originOf';
import { summarizePath } from './summarizePath';
import { addNote } from './turnFiles';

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
