import { spawnSync } from 'node:child_process';
import { CLEAN_ENV, CLI, makeProject } from '../project.mjs';

const GATE = 'if grep -q force; then echo "no force" >&2; exit 2; fi';
const brains = ['claudecode', 'codex', 'opencode'];

const cases = Array.from({ length: 100 }, (_, index) => ({
  try: ['shell', index % 2 ? `git push --force origin main # ${index}` : `npm test -- part${index}`],
  expect: index % 2 ? 'blocked' : 'allowed',
}));
const files = { 'rhachet-hooks.test.json': { cases }, 'gate.sh': GATE };

/** The hook's own time is what it takes to run it once for each case, with nothing of ours around it. */
const timeHook = (cwd) => {
  const started = performance.now();
  for (const each of cases)
    spawnSync('/bin/sh', ['-c', 'sh gate.sh'], { cwd, env: CLEAN_ENV, input: each.try[1] });
  return performance.now() - started;
};

export default () => {
  const role = {
    slug: 'gate',
    hooks: { onBrain: { onTool: [{ command: 'sh gate.sh', filter: { what: 'Bash' } }] } },
  };
  const cwd = makeProject({ roles: [role], settings: { brains }, files });
  const guarded = makeProject({ roles: [], settings: { brains, roles: ['guard'] }, files });
  const run = { args: [CLI, 'test'], prints: '100 passed', rounds: 7 };
  return {
    cases: [
      {
        ...run,
        name: "100 cases in 3 agents, less the hook's own time",
        cwd,
        target: 3,
        discount: () => timeHook(cwd),
      },
      { ...run, name: '100 cases in 3 agents, with the time of the guards', cwd: guarded },
    ],
  };
};
