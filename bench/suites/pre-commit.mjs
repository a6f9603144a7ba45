import { execFileSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, CLI, git, makeProject, write } from '../project.mjs';

/** With package.json staged, a doubt would fail the run and not pass as a warning. */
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
    git(cwd, 'add', '-A');
  },
});

export default () => ({
  cases: [
    idle('30 hooks', makeProject()),
    idle('100,000 files', withFiles(makeProject(), 100_000)),
    idle('three agents', makeProject({ settings: { brains: ['claudecode', 'codex', 'opencode'] } })),
    fixing(makeProject()),
  ],
});
