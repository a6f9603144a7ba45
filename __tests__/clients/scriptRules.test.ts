import { judgeHealth } from '../../src/health/judgeHealth';
import { readFolder } from '../../src/project/readProject';
import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';
import { handWritten, hooksOf, ROOT } from '../health/healthKit';
import { chosenAgents, type PinnedAgent } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';

const AGENTS = {
  claudecode: { file: SETTINGS, before: 'PreToolUse', after: 'PostToolUse' },
  codex: { file: '.codex/hooks.json', before: 'PreToolUse', after: 'PostToolUse' },
  gemini: { file: '.gemini/settings.json', before: 'BeforeTool', after: 'AfterTool' },
  copilot: { file: '.github/hooks/team.json', before: 'PreToolUse', after: 'PostToolUse' },
  qwen: { file: '.qwen/settings.json', before: 'PreToolUse', after: 'PostToolUse' },
  droid: { file: '.factory/settings.json', before: 'PreToolUse', after: 'PostToolUse' },
};
type Name = keyof typeof AGENTS;

/** A hook does its job if the model reads its text, in place of `TEXT`. A guard must also stop the command. */
interface Case {
  at: 'start' | 'before' | 'after';
  code: string;
  /** The cause that `check` gives in Claude Code. A case without one is healthy there. */
  cause?: string;
  extension?: string;
  /** This follows the script in the command. */
  tail?: string;
  fields?: Json;
  only?: Name[];
  /** In these agents, the verdict of `check` is known to differ from what happens. */
  except?: Name[];
}

// Each hook on a tool answers only the command that has its name, so that all of them share one run.
const onOwn = (action: string, field = '.tool_input.command'): string =>
  `c=$(jq -r '${field}')\nif [ "$c" = "touch ran/NAME" ]; then\n  ${action}\nfi\nexit 0`;
const REFUSE = 'echo "Blocked: TEXT" >&2; exit 2';
const say = (answer: object): string => `echo '${JSON.stringify(answer)}'`;
const nested = (fields: object): string => say({ hookSpecificOutput: { hookEventName: 'EVENT', ...fields } });
const DENIAL = { permissionDecision: 'deny', permissionDecisionReason: 'TEXT' };
const ADVICE = 'Remember TEXT';
const CLAUDE: Name[] = ['claudecode'];

const CASES: Record<string, Case> = {
  refuses: { at: 'before', code: onOwn(REFUSE) },
  'exits-1': { at: 'before', code: onOwn(REFUSE.replace('exit 2', 'exit 1')), cause: 'cannot-refuse' },
  'reason-on-stdout': { at: 'before', code: onOwn(REFUSE.replace(' >&2', '')), cause: 'reason-lost' },
  piped: {
    at: 'before',
    code: onOwn(REFUSE),
    tail: ' 2>&1 | tail -5',
    cause: 'status-lost',
  },
  'wrong-field': { at: 'before', code: onOwn(REFUSE, '.command'), cause: 'field-not-sent' },
  'reads-twice': { at: 'before', code: `t=$(jq -r .tool_name)\n${onOwn(REFUSE)}`, cause: 'input-read-twice' },
  'nested-denial': { at: 'before', code: onOwn(nested(DENIAL)) },
  // This is also what happens behind rhachet's dispatcher, which prints a banner.
  'denial-after-text': {
    at: 'before',
    code: onOwn(`printf '\\nchecking\\n\\n'; ${nested(DENIAL)}`),
    cause: 'answer-ignored',
    only: CLAUDE,
  },
  'flat-denial': { at: 'before', code: onOwn(say(DENIAL)), cause: 'answer-ignored' },
  'decision-block': { at: 'before', code: onOwn(say({ decision: 'block', reason: 'TEXT' })) },
  'decision-and-status': {
    at: 'before',
    code: onOwn(`${say({ decision: 'block', reason: 'TEXT' })}; exit 2`),
    only: CLAUDE,
  },
  background: {
    at: 'before',
    code: onOwn(REFUSE),
    fields: { async: true },
    cause: 'cannot-refuse',
    only: CLAUDE,
  },
  'one-rule': { at: 'before', code: onOwn(REFUSE), fields: { if: 'Bash(touch *)' }, only: CLAUDE },
  'two-rules': {
    at: 'before',
    code: onOwn(REFUSE),
    fields: { if: 'Bash(touch *)|Bash(rm *)' },
    cause: 'condition-invalid',
    only: CLAUDE,
  },
  'advice-printed': { at: 'after', code: onOwn(`echo "${ADVICE}"`), cause: 'output-unheard' },
  // Copilot's CLI ignores nested context, but VS Code reads the same file and hears it.
  'advice-nested': { at: 'after', code: onOwn(nested({ additionalContext: ADVICE })), except: ['copilot'] },
  'advice-flat': { at: 'after', code: onOwn(say({ additionalContext: ADVICE })), cause: 'answer-ignored' },
  'report-unescaped': {
    at: 'after',
    code: onOwn(
      `r=$(npm test 2>&1)\n  ${nested({ additionalContext: 'TEXT REPORT' }).replace('REPORT', `'"$r"'`)}`,
    ),
    cause: 'answer-ignored',
    only: CLAUDE,
  },
  'context-printed': { at: 'start', code: `echo "${ADVICE}"` },
  'context-on-stderr': { at: 'start', code: `echo "${ADVICE}" >&2`, cause: 'output-unheard' },
  'context-nested': { at: 'start', code: nested({ additionalContext: ADVICE }), except: ['copilot'] },
  'context-flat': {
    at: 'start',
    code: say({ additionalContext: ADVICE }),
    cause: 'answer-ignored',
  },
  syntax: { at: 'start', code: 'if true; then echo "TEXT"', cause: 'script-syntax', only: CLAUDE },
  sources: { at: 'start', code: 'set -e\n. "$(dirname "$0")/lib.sh"\necho "TEXT"', only: CLAUDE },
  'sources-absent': {
    at: 'start',
    code: 'set -e\n. "$(dirname "$0")/gone.sh"\necho "TEXT"',
    cause: 'load-missing',
    only: CLAUDE,
  },
  imports: { at: 'start', extension: 'mjs', code: "import './lib.mjs';\nconsole.log('TEXT');", only: CLAUDE },
  'imports-absent': {
    at: 'start',
    extension: 'mjs',
    code: "import './gone.mjs';\nconsole.log('TEXT');",
    cause: 'load-missing',
    only: CLAUDE,
  },
  requires: {
    at: 'start',
    extension: 'cjs',
    code: "require('node:fs');\nconsole.log('TEXT');",
    only: CLAUDE,
  },
  'requires-in-module': {
    at: 'start',
    extension: 'mjs',
    code: "require('node:fs');\nconsole.log('TEXT');",
    cause: 'module-kind',
    only: CLAUDE,
  },
};

const textOf = (name: string): string => `heard(${name})`;

const projectOf = (agent: Name, cases: [string, Case][]): TestProject => {
  const { file, ...events } = AGENTS[agent];
  const project = handWritten('', 'ran/.keep').write('hooks/lib.sh', ':\n').write('hooks/lib.mjs', '\n');
  project.write('package.json', { scripts: { test: 'echo one; echo two' } });
  const hooks: Json = {};
  for (const [name, { at, code, extension = 'sh', tail = '', fields }] of cases) {
    const event = at === 'start' ? 'SessionStart' : events[at];
    const text = code
      .replace(/\bNAME\b/, name)
      .replace('EVENT', event)
      .replace('TEXT', textOf(name));
    const command = `${extension === 'sh' ? 'bash' : 'node'} hooks/${name}.${extension}${tail}`;
    project.write(`hooks/${name}.${extension}`, `${text}\n`);
    hooks[event] = [...(hooks[event] ?? []), { hooks: [{ type: 'command', command, ...fields }] }];
  }
  return project.write(file, { hooks }).commitAll();
};

/** Gives the causes that `check` names for the hook with a script of this name. No step here runs `cd`. */
const readCauses = async (project: TestProject): Promise<(name: string) => string[]> => {
  const { broken, notices } = await judgeHealth(await readFolder({ cwd: project.dir }));
  const problems = [...broken, ...notices].filter(({ code }) => code !== 'path-relative');
  return (name) => problems.flatMap(({ command, code }) => (command?.includes(`/${name}.`) ? code : []));
};

const inAgent = (agent: PinnedAgent): typeof test => (chosenAgents().includes(agent) ? test : test.skip);

for (const brain of Object.keys(AGENTS) as Name[])
  inAgent(brain)(
    `${brain}: the scripts that check names are exactly those that do not do their job`,
    async () => {
      const cases = Object.entries(CASES).filter(
        ([, { only, except }]) => (only?.includes(brain) ?? true) && !except?.includes(brain),
      );
      const project = projectOf(brain, cases);
      const causesOf = await readCauses(project);
      const steps = cases.flatMap(([name, { at }]) =>
        at === 'start' ? [] : ({ do: 'shell', command: `touch ran/${name}` } as const),
      );
      const { seenByModel, stepsLeft } = playAgent({
        brain,
        project,
        script: { steps, timeoutSeconds: 200 },
      });
      const isDead = ([name, { at }]: [string, Case]): boolean =>
        !seenByModel.includes(textOf(name)) || (at === 'before' && project.has(`ran/${name}`));

      expect(stepsLeft).toBe(0);
      expect(cases.flatMap(([name]) => (causesOf(name).length > 0 ? name : []))).toEqual(
        cases.filter(isDead).map(([name]) => name),
      );
      if (brain === 'claudecode')
        expect(cases.map(([name]) => [name, ...causesOf(name)])).toEqual(
          cases.map(([name, { cause }]) => [name, cause ?? []].flat()),
        );
    },
  );

const ONCE = '[ "$(jq -r .stop_hook_active)" = true ] && exit 0';

describe.each([
  // The numbers are the least and the most times that the model is asked.
  ['lets go', `${ONCE}\nnpm test >&2 || exit 2`, [], 2, 2],
  ['never lets go', 'echo "Review your work" >&2; exit 2', ['stop-loop'], 4, 100],
  [
    'looks only for the key',
    `grep -q '"stop_hook_active"' && exit 0\nnpm test >&2 || exit 2`,
    ['cannot-refuse'],
    1,
    1,
  ],
  ['only prints its check', 'npm test || true', ['check-unheard'], 1, 1],
])('a stop hook that %s', (_what, code, causes, least, most) => {
  inAgent('claudecode')('claudecode', async () => {
    const project = handWritten(hooksOf([`bash ${ROOT}/hooks/stop.sh`], { event: 'Stop', matcher: '' }))
      .write('hooks/stop.sh', `${code}\n`)
      .write('package.json', { scripts: { test: 'false' } })
      .commitAll();
    expect((await readCauses(project))('stop')).toEqual(causes);
    const { requests } = playAgent({ brain: 'claudecode', project, script: {} });
    const { length } = requests.filter((request) => (request as Json).body?.tools?.length > 0);
    expect(length).toBeGreaterThanOrEqual(least);
    expect(length).toBeLessThanOrEqual(most);
  });
});

inAgent('gemini')("gemini: a regex with another agent's tool never fires", async () => {
  const matchers = { foreign: '.*run_command.*', own: '.*run_shell_command.*' };
  const BeforeTool = Object.entries(matchers).map(([name, matcher]) => ({
    matcher,
    hooks: [{ type: 'command', command: `touch hooks/${name}.ran` }],
  }));
  const project = handWritten({ hooks: { BeforeTool } }, AGENTS.gemini.file).commitAll();
  const causesOf = await readCauses(project);
  playAgent({ brain: 'gemini', project, script: { steps: [{ do: 'shell', command: 'true' }] } });
  expect(Object.keys(matchers).map((name) => [causesOf(name), project.has(`hooks/${name}.ran`)])).toEqual([
    [['matcher-unknown-name'], false],
    [[], true],
  ]);
});

inAgent('claudecode')('claudecode: a test for a relative path never holds', async () => {
  const patterns = { relative: 'ran/*', absolute: '*/ran/*' };
  const commands = Object.keys(patterns).map((name) => `bash ${ROOT}/hooks/${name}.sh`);
  const project = handWritten(hooksOf(commands, { matcher: 'Write' }));
  for (const [name, pattern] of Object.entries(patterns))
    project.write(
      `hooks/${name}.sh`,
      `case "$(jq -r .tool_input.file_path)" in\n  ${pattern}) touch hooks/${name}.ran;;\nesac\n`,
    );
  const causesOf = await readCauses(project.commitAll());
  const steps = [{ do: 'write', path: 'ran/a.txt', content: 'a' }] as const;
  playAgent({ brain: 'claudecode', project, script: { steps: [...steps] } });
  expect(Object.keys(patterns).map((name) => [causesOf(name), project.has(`hooks/${name}.ran`)])).toEqual([
    [['path-never-matches'], false],
    [[], true],
  ]);
});

inAgent('claudecode')('claudecode: a matcher with a file after a colon never fires', async () => {
  const matchers = { colon: 'Write:a.txt', plain: 'Write' };
  const PreToolUse = Object.entries(matchers).map(([name, matcher]) => ({
    matcher,
    hooks: [{ type: 'command', command: `touch hooks/${name}.ran` }],
  }));
  const project = handWritten({ hooks: { PreToolUse } }).commitAll();
  const causesOf = await readCauses(project);
  playAgent({
    brain: 'claudecode',
    project,
    script: { steps: [{ do: 'write', path: 'a.txt', content: 'a' }] },
  });
  expect(Object.keys(matchers).map((name) => [causesOf(name), project.has(`hooks/${name}.ran`)])).toEqual([
    [['matcher-is-rule'], false],
    [[], true],
  ]);
});
