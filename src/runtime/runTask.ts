import type { taskArguments } from '../support/taskArguments';
import { finishCheckpoint, tidyUndoStore, writeAuditOutbox } from './builtinHandlers';

type Task = Parameters<typeof taskArguments>[0];

const TASKS: Record<Task, (args: string[]) => Promise<void>> = {
  finishCommand: async ([file = '']) => (await import('./commands/runCommands')).finishInBackground(file),
  writeOutbox: (args) => writeAuditOutbox(args),
  checkpoint: ([root = '']) => finishCheckpoint(root),
  tidyStore: ([root = '']) => tidyUndoStore(root),
};

/** The whole work of a process that was started with `taskArguments`. */
export const runTask = ([task, ...args]: string[]): Promise<void> => TASKS[task as Task](args);
