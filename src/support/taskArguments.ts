export const TASK_FLAG = '--task';

/** The arguments with which `node` runs one of the tasks of runtime/runTask.ts in a process of its own. */
export const taskArguments = (
  task: 'finishCommand' | 'writeOutbox' | 'checkpoint' | 'tidyStore',
  ...args: string[]
): string[] => [__filename, TASK_FLAG, task, ...args];
