import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, git, makeProject, newFolder, write } from '../project.mjs';

const SCRIPT = '#!/bin/sh\ninput=$(cat)\nif [ -n "$input" ]; then exit 0; fi\n';
const UNCHANGED = { prints: 'Nothing that runs has changed', target: 2 };

const commitHooks = (cwd, hooks) => {
  write(cwd, '.claude/settings.json', { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } });
  git(cwd, 'init', '-q', '-b', 'main');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'hooks');
  return cwd;
};

/** Makes a repository with 30 hand-written hooks, each with a script of its own, and some other files. */
const handWritten = (others = 0) => {
  const cwd = newFolder();
  const hooks = Array.from({ length: 30 }, (_, index) => {
    write(cwd, `hooks/${index}.sh`, SCRIPT);
    return { type: 'command', command: `"$CLAUDE_PROJECT_DIR"/hooks/${index}.sh` };
  });
  for (let index = 0; index < others; index += 1)
    write(cwd, `src/${index % 50}/${index % 2000}/${index}.ts`, '');
  return commitHooks(cwd, hooks);
};

/** Makes a repository whose five hooks each load a chain of ten modules. */
const withImports = () => {
  const cwd = newFolder();
  const hooks = Array.from({ length: 5 }, (_, index) => {
    write(cwd, `hooks/${index}.js`, `require('./lib/0.js').judge('word${index}');\n`);
    return { type: 'command', command: `node "$CLAUDE_PROJECT_DIR"/hooks/${index}.js` };
  });
  for (let index = 0; index < 10; index += 1) {
    const tests = "  if (word === process.env.WORD) console.error('refused');\n".repeat(200);
    const next = index < 9 ? `  require('./${index + 1}.js').judge(word);\n` : '';
    write(cwd, `hooks/lib/${index}.js`, `// ${index}\nexports.judge = (word) => {\n${tests}${next}};\n`);
  }
  return commitHooks(cwd, hooks);
};

const diff = (name, cwd, more) => ({ name: `diff, ${name}`, cwd, args: [CLI, 'diff'], ...more });

/** The answer is not kept past a commit or a checkout, though the facts of the hooks' code are. */
const firstRun = (name, cwd) => {
  const before = () => rmSync(join(cwd, '.git/rhachet-hooks/cache/review-.json'), { force: true });
  return diff(`${name}, first run after a commit`, cwd, { ...UNCHANGED, before });
};

export default () => {
  const [small, large, edited] = [handWritten(), handWritten(100_000), handWritten()];
  const importing = withImports();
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
      diff('5 hooks that load 2,000 lines, empty cache', importing, {
        prints: UNCHANGED.prints,
        before: () => rmSync(join(importing, '.git/rhachet-hooks'), { recursive: true, force: true }),
      }),
    ],
  };
};
