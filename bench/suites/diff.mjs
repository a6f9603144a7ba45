import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, git, makeProject, newFolder, write } from '../project.mjs';

const SCRIPT = '#!/bin/sh\ninput=$(cat)\nif [ -n "$input" ]; then exit 0; fi\n';
const UNCHANGED = { prints: 'Nothing that runs has changed', target: 2 };

/** Makes a repository with 30 hand-written hooks, each with a script of its own, and some other files. */
const handWritten = (others = 0) => {
  const cwd = newFolder();
  const hooks = Array.from({ length: 30 }, (_, index) => {
    write(cwd, `hooks/${index}.sh`, SCRIPT);
    return { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/hooks/${index}.sh` };
  });
  write(cwd, '.claude/settings.json', { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } });
  for (let index = 0; index < others; index += 1)
    write(cwd, `src/${index % 50}/${index % 2000}/${index}.ts`, '');
  git(cwd, 'init', '-q', '-b', 'main');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'hooks');
  return cwd;
};

const diff = (name, cwd, more) => ({ name: `diff, ${name}`, cwd, args: [CLI, 'diff'], ...more });

/** The answer is not kept past a commit or a checkout, though the compiled code is. */
const firstRun = (name, cwd) => {
  const before = () => rmSync(join(cwd, '.git/rhachet-hooks/cache/review-.json'), { force: true });
  return diff(`${name}, first run after a commit`, cwd, { ...UNCHANGED, before });
};

export default () => {
  const [small, large, edited] = [handWritten(), handWritten(100_000), handWritten()];
  for (let index = 0; index < 30; index += 1)
    write(edited, `hooks/${index}.sh`, `${SCRIPT}git status -s | head -${index}\n`);
  return {
    cases: [
      diff('nothing changed', small, UNCHANGED),
      firstRun('nothing changed', small),
      diff('nothing changed, 30 hooks of a role package', makeProject(), UNCHANGED),
      diff('nothing changed, 100,000 files', large, UNCHANGED),
      firstRun('100,000 files', large),
      diff('30 changed scripts', edited, { prints: 'has changed: 30 hooks', target: 4 }),
    ],
  };
};
