import { CLI, makeProject } from '../project.mjs';

const GATE = 'if grep -q force; then echo "no force" >&2; exit 2; fi';
const brains = ['claudecode', 'codex', 'opencode'];

const cases = Array.from({ length: 100 }, (_, index) => ({
  try: ['shell', index % 2 ? `git push --force origin main # ${index}` : `npm test -- part${index}`],
  expect: index % 2 ? 'blocked' : 'allowed',
}));
const files = { 'rhachet-hooks.test.json': { cases }, 'gate.sh': GATE };

/** A shell loop gives the hook's own time, so that no start of a process from Node is counted as the hook's. */
const hookAlone = `${cases.map((each) => `echo '${each.try[1]}' | sh -c 'sh gate.sh'`).join('\n')}\ntrue`;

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
      { ...run, name: '100 cases in 3 agents', cwd },
      {
        name: 'their hook alone, 100 times',
        cwd,
        calls: [{ shell: hookAlone }],
        prints: 'no force',
        rounds: 7,
      },
      { ...run, name: '100 cases in 3 agents, with the time of the guards', cwd: guarded },
    ],
  };
};
