// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold the variables of hook commands.
import { type Json, SETTINGS, TestProject } from '../harness/TestProject';

export const COPY = '.rhachet-roles/safety';

/** This script refuses any call whose payload has the word. */
export const refusing = (word: string): string =>
  `#!/bin/sh\nif grep -q ${word}; then echo "no ${word} here" >&2; exit 2; fi\n`;

export const SAFETY = {
  slug: 'safety',
  hooks: { onBrain: { onTool: [{ command: '${ROLE_ROOT}/gate.sh', filter: { what: 'Bash' } }] } },
};

/** Gives a repository in any language, which has no package.json. */
export const newRepository = (dir?: string): TestProject =>
  new TestProject({}, dir).remove('package.json').remove('.gitignore');

export const release = (source: TestProject, tag: string, subject = `Release ${tag}`): TestProject => {
  source.commitAll(subject).git('tag', '-f', '-a', tag, '-m', tag);
  return source;
};

/** Gives a repository whose folder `roles/safety` refuses the word `alpha`, tagged `v1.0.0`. */
export const newSource = (more: (source: TestProject) => unknown = () => undefined): TestProject => {
  const source = newRepository()
    .write('roles/safety/safety.role.json', SAFETY)
    .write('roles/safety/gate.sh', refusing('alpha'), 0o755)
    .write('other.txt', '');
  source.git('config', 'uploadpack.allowFilter', 'true');
  more(source);
  return release(source, 'v1.0.0');
};

export const urlOf = (source: TestProject, rest = '//roles/safety#v1.0.0'): string =>
  `file://${source.dir}${rest}`;

/** Runs an `add` that must succeed, and commits it. */
export const add = (project: TestProject, ...args: string[]): TestProject => {
  const { status, output } = project.cli('add', ...args, '--no-workflow', '--no-pre-commit');
  if (status !== 0) throw new Error(`add failed: ${output}`);
  return project.commitAll();
};

export const commandsOf = (project: TestProject, event = 'PreToolUse'): string[] =>
  (project.readJson(SETTINGS).hooks?.[event] ?? []).flatMap(({ hooks }: Json) =>
    hooks.map(({ command }: Json) => command),
  );

/** Runs Claude Code's entries as it would after a `cd`, and gives their exit codes. */
export const fire = (
  project: TestProject,
  word: string,
  env: Record<string, string> = {},
): (number | null)[] =>
  commandsOf(project).map(
    (command) =>
      project.run('sh', ['-c', command], {
        cwd: '.claude',
        input: JSON.stringify({ tool_input: { command: word } }),
        env: { CLAUDE_PROJECT_DIR: project.dir, ...env },
      }).status,
  );

export const statusOf = (project: TestProject): string =>
  project.git('status', '--porcelain', '-uall').stdout;
