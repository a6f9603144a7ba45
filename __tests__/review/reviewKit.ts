import type { Review } from '../../src/domain/Review';
import { type Json, type RunOptions, SETTINGS, TestProject } from '../harness/TestProject';

export const tableOf = (event: string, ...entries: (string | object)[]): Json => ({
  hooks: {
    [event]: [
      {
        hooks: entries.map((entry) =>
          typeof entry === 'string' ? { type: 'command', command: entry } : entry,
        ),
      },
    ],
  },
});

/** A committed project whose one hand-written hook runs `hooks/h.sh`. */
export const handWritten = (script = 'echo old\n'): TestProject =>
  new TestProject()
    .write(SETTINGS, tableOf('Stop', '"$CLAUDE_PROJECT_DIR"/hooks/h.sh'))
    .write('hooks/h.sh', `#!/bin/sh\n${script}`, 0o755)
    .commitAll();

/** Compares the folder with its last commit. */
export const reviewOf = (
  project: TestProject,
  options: RunOptions = {},
): Omit<Review, 'changes'> & { changes: Json[] } => {
  const { status, stdout, output } = project.cliWith(options, 'diff', 'HEAD', '--json');
  if (status !== 0) throw new Error(output);
  return JSON.parse(stdout);
};
