import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, CLI, git, newFolder, write } from '../project.mjs';

/** A marketplace whose plugins each have a hook, a script and three skills. */
const marketplace = (count) => {
  const cwd = newFolder();
  const hooks = [{ type: 'command', command: 'sh "$CLAUDE_PLUGIN_ROOT"/hooks/start.sh' }];
  for (let index = 0; index < count; index += 1) {
    const folder = `plugins/p${index}`;
    write(cwd, `${folder}/.claude-plugin/plugin.json`, { name: `p${index}` });
    write(cwd, `${folder}/hooks/hooks.json`, { hooks: { SessionStart: [{ hooks }] } });
    write(cwd, `${folder}/hooks/start.sh`, `echo "plugin ${index}"\n`);
    for (const name of ['a', 'b', 'c'])
      write(cwd, `${folder}/skills/${name}/SKILL.md`, `---\nname: ${name}\n---\n`);
  }
  git(cwd, 'init', '-q');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'plugins');
  return cwd;
};

/** The files are only in the index, and their 500 folders are on the disk too. */
const withFiles = (cwd, count) => {
  const oid = git(cwd, 'rev-parse', ':plugins/p0/hooks/start.sh').trim();
  const paths = Array.from({ length: count }, (_, index) => `src/part${index % 500}/file${index}.ts`).sort();
  const input = paths.map((path) => `100644 ${oid}\t${path}\n`).join('');
  execFileSync('git', ['update-index', '--index-info'], { cwd, env: CLEAN_ENV, input });
  git(cwd, 'commit', '-qm', 'grow');
  for (let index = 0; index < 500; index += 1) mkdirSync(join(cwd, `src/part${index}`), { recursive: true });
  return cwd;
};

const check = (name, cwd, more) => ({
  name: `check, ${name}`,
  cwd,
  args: [CLI, 'check'],
  prints: '✓',
  ...more,
});

const cold = (name, cwd) =>
  check(`${name}, empty cache`, cwd, {
    before: () => rmSync(join(cwd, '.git/rhachet-hooks'), { recursive: true, force: true }),
    rounds: 5,
  });

const preCommit = (name, cwd) => {
  write(cwd, 'other.ts', '\n');
  git(cwd, 'add', 'other.ts');
  return { name: `pre-commit, ${name}, another file staged`, cwd, args: [CLI, 'pre-commit'] };
};

export default () => {
  const large = withFiles(marketplace(1), 100_000);
  return {
    cases: [
      check('1 plugin', marketplace(1), { target: 1.3 }),
      check('30 plugins', marketplace(30), { target: 1.3 }),
      check('100,000 files', large, { target: 1.7 }),
      cold('30 plugins', marketplace(30)),
      cold('300 plugins', marketplace(300)),
      cold('100,000 files', withFiles(marketplace(1), 100_000)),
      preCommit('1 plugin', marketplace(1)),
      preCommit('30 plugins', marketplace(30)),
      preCommit('100,000 files', large),
    ],
  };
};
