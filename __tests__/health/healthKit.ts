import { type Json, SETTINGS, TestProject } from '../harness/TestProject';

export const ROOT = '"$CLAUDE_PROJECT_DIR"';
export const SCRIPT = '#!/bin/sh\nexit 0\n';

/** a config in Claude Code's shape, with one group for each command */
export const hooksOf = (
  commands: string[],
  { event = 'PreToolUse', matcher = 'Bash', ...fields }: Json = {},
): Json => ({
  hooks: {
    [event]: commands.map((command) => ({ matcher, hooks: [{ type: 'command', command, ...fields }] })),
  },
});

/** a repository with no package.json and no role, and the sound script hooks/ok.sh */
export const handWritten = (config: object | string, file: string = SETTINGS): TestProject =>
  new TestProject().remove('package.json').write('hooks/ok.sh', SCRIPT, 0o755).write(file, config);

export const checkOf = (project: TestProject, ...flags: string[]): Json =>
  JSON.parse(project.cli('check', '--json', ...flags).stdout);

/** Gives each finding's code, and the command that it concerns, if any. */
export const problemsOf = (project: TestProject): string[] =>
  checkOf(project).findings.map(({ code, command }: Json) => (command ? `${code} ${command}` : code));
