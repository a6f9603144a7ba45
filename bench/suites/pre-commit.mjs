import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, CLI, cli, git, makeProject, write } from '../project.mjs';

/** With package.json staged, an error would fail the run and not pass as a warning. */
const idle = (name, cwd) => {
  appendFileSync(join(cwd, 'package.json'), '\n');
  git(cwd, 'add', 'package.json');
  return { name: `nothing to do, ${name}`, cwd, args: [CLI, 'pre-commit'], target: 1.7 };
};

/** The files are in the index only: nothing that is timed looks for them on the disk. */
const withFiles = (cwd, count) => {
  const oid = git(cwd, 'rev-parse', ':.gitignore').trim();
  const paths = Array.from({ length: count }, (_, index) => `src/part${index % 500}/file${index}.ts`).sort();
  const input = paths.map((path) => `100644 ${oid}\t${path}\n`).join('');
  execFileSync('git', ['update-index', '--index-info'], { cwd, env: CLEAN_ENV, input });
  git(cwd, 'commit', '-qm', 'grow');
  return cwd;
};

const fixing = (cwd) => ({
  name: 'fix and stage 30 hooks',
  cwd,
  args: [CLI, 'pre-commit'],
  prints: 'fixed',
  before: () => {
    write(cwd, '.claude/settings.json', '{}\n');
    appendFileSync(join(cwd, 'package.json'), '\n');
    git(cwd, 'add', '-A');
  },
});

/** Every committed timeout has drifted, and the working copy has a key of its own. */
const carrying = (hooks) => {
  const cwd = makeProject({ hooks });
  const file = '.claude/settings.json';
  const drifted = readFileSync(join(cwd, file), 'utf8').replace(/"timeout": \d+/g, '"timeout": 777');
  write(cwd, file, drifted);
  git(cwd, 'commit', '-qam', 'drift');
  return {
    name: `fix ${hooks} hooks, with unstaged edits`,
    cwd,
    args: [CLI, 'pre-commit'],
    prints: 'fixed',
    before: () => {
      write(cwd, file, drifted);
      appendFileSync(join(cwd, 'package.json'), '\n');
      git(cwd, 'add', '-A');
      write(cwd, file, drifted.replace('{', '{ "model": "mine",'));
    },
  };
};

/** Each command is timed from the state that the other leaves. */
const settingUp = (cwd) => {
  const init = ['init', '--roles', 'guard', '--hooks', 'claudecode', 'codex'];
  return [
    { name: 'init', cwd, args: [CLI, ...init], prints: 'created', before: () => cli(cwd, 'uninstall') },
    { name: 'uninstall', cwd, args: [CLI, 'uninstall'], prints: 'removed', before: () => cli(cwd, ...init) },
  ];
};

export default () => ({
  cases: [
    idle('30 hooks', makeProject()),
    idle('100,000 files', withFiles(makeProject(), 100_000)),
    idle('three agents', makeProject({ settings: { brains: ['claudecode', 'codex', 'opencode'] } })),
    fixing(makeProject()),
    carrying(30),
    { ...carrying(3000), rounds: 3 },
    ...settingUp(makeProject()),
  ],
});
