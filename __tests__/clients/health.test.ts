import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';
import { checkOf, handWritten } from '../health/healthKit';
import type { PinnedAgent } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const AGENTS = {
  claudecode: { file: SETTINGS, event: 'PreToolUse', tool: 'Bash' },
  codex: { file: '.codex/hooks.json', event: 'PreToolUse', tool: 'Bash' },
  gemini: { file: '.gemini/settings.json', event: 'BeforeTool', tool: 'run_shell_command' },
  copilot: { file: '.github/hooks/team.json', event: 'PreToolUse', tool: 'Bash' },
  qwen: { file: '.qwen/settings.json', event: 'PreToolUse', tool: 'Bash' },
  droid: { file: '.factory/settings.json', event: 'PreToolUse', tool: 'Execute' },
};
type Brain = keyof typeof AGENTS;

/** each hook leaves a file of its name if it does its work */
interface Case {
  command?: string;
  event?: string;
  matcher?: string;
  fields?: object;
  isFlat?: boolean;
  only?: Brain[];
}

const WITH_TOOLS: Brain[] = ['claudecode', 'codex', 'gemini', 'droid'];

// those on scripts come at the start, since some agents refuse a tool whose hook fails, and skip its other hooks
const AT_START = { event: 'SessionStart' };
const casesFor = ({ event, tool }: (typeof AGENTS)[Brain]): Record<string, Case> => ({
  sound: { matcher: tool },
  'sound-script': { ...AT_START, command: './hooks/mark.sh sound-script' },
  'sound-plain': { ...AT_START, command: 'sh hooks/plain.sh sound-plain' },
  absent: { ...AT_START, command: './hooks/gone.sh absent' },
  'letter-case': { ...AT_START, command: './hooks/MARK.sh letter-case' },
  mode: { ...AT_START, command: './hooks/plain.sh mode', only: [...WITH_TOOLS, 'qwen'] },
  'sound-with-no-mode': { ...AT_START, command: './hooks/plain.sh sound-with-no-mode', only: ['copilot'] },
  'crlf-shebang': { ...AT_START, command: './hooks/crlf.sh crlf-shebang' },
  'crlf-shell': { ...AT_START, command: 'bash hooks/crlf.sh crlf-shell' },
  syntax: { ...AT_START, command: 'touch fired/syntax; echo "open' },
  'event-case': { event: event.toUpperCase() },
  'event-typo': { event: 'SesionStart' },
  'event-of-another': { event: event === 'BeforeTool' ? 'PreToolUse' : 'BeforeTool' },
  ungrouped: { ...AT_START, isFlat: true, only: ['claudecode', 'gemini', 'qwen'] },
  'tool-case': { matcher: tool.toUpperCase(), only: WITH_TOOLS },
  'tool-typo': { matcher: `${tool}x`, only: WITH_TOOLS },
  'tool-spaces': { matcher: `${tool} Read`, only: WITH_TOOLS },
  'tool-expression': { matcher: `tool == "${tool}"`, only: WITH_TOOLS },
  'tool-rule': { matcher: `${tool}(echo:*)`, only: WITH_TOOLS },
  'tool-regex': { matcher: `*${tool}`, only: WITH_TOOLS },
  'tool-of-claude': { matcher: 'Bash', only: ['gemini', 'droid'] },
  source: { ...AT_START, matcher: 'Startup', only: ['claudecode'] },
  condition: { ...AT_START, fields: { if: 'Bash(echo *)' }, only: ['claudecode'] },
  timeout: { ...AT_START, fields: { timeout: '5' }, only: ['claudecode'] },
  type: { ...AT_START, fields: { type: undefined }, only: ['claudecode'] },
});

const configOf = (brain: Brain, cases: Record<string, Case>): Json => {
  const hooks: Json = {};
  for (const [
    name,
    { command = `touch fired/${name}`, event = AGENTS[brain].event, matcher, fields, isFlat },
  ] of Object.entries(cases)) {
    const entry = { type: 'command', command, ...fields };
    hooks[event] = [...(hooks[event] ?? []), isFlat ? entry : { matcher, hooks: [entry] }];
  }
  return { ...(brain === 'copilot' && { version: 1 }), hooks };
};

const MARK = '#!/bin/sh\nif true; then\n  touch "fired/$1"\nfi\n';

const projectOf = (files: Record<string, object | string>): TestProject => {
  const project = handWritten('', 'fired/.keep')
    .write('hooks/mark.sh', MARK, 0o755)
    .write('hooks/plain.sh', MARK);
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project.write('hooks/crlf.sh', MARK.replaceAll('\n', '\r\n'), 0o755).commitAll();
};

const play = (brain: PinnedAgent, project: TestProject): void =>
  void playAgent({ brain, project, script: { steps: [{ do: 'shell', command: 'echo hi > worked' }] } });

inAgents(
  'the hooks that check calls broken are exactly those that do not fire',
  { only: Object.keys(AGENTS) as Brain[] },
  (name) => {
    const brain = name as Brain;
    const cases = Object.fromEntries(
      Object.entries(casesFor(AGENTS[brain])).filter(([, { only }]) => only?.includes(brain) ?? true),
    );
    const project = projectOf({ [AGENTS[brain].file]: configOf(brain, cases) });
    const broken: string[] = checkOf(project).findings.map(({ command }: Json) => command);
    play(brain, project);

    const names = Object.keys(cases);
    const sound = names.filter((each) => each.startsWith('sound'));
    expect(names.filter((each) => project.has(`fired/${each}`))).toEqual(sound);
    expect(names.filter((each) => !broken.includes(cases[each]?.command ?? `touch fired/${each}`))).toEqual(
      sound,
    );
  },
);

/** what stops a whole file, given the config with one sound hook */
const SPOILERS: [string, Brain[], (config: Json, file: string) => Record<string, object | string>][] = [
  [
    'disableAllHooks',
    ['claudecode', 'qwen', 'copilot'],
    (config, file) => ({ [file]: { ...config, disableAllHooks: true } }),
  ],
  [
    'disableAllHooks in its settings',
    ['copilot'],
    (config, file) => ({ [file]: config, '.github/copilot/settings.json': { disableAllHooks: true } }),
  ],
  [
    'features.hooks',
    ['codex'],
    (config, file) => ({ [file]: config, '.codex/config.toml': '[features]\nhooks = false\n' }),
  ],
  [
    'features.codex_hooks',
    ['codex'],
    (config, file) => ({ [file]: config, '.codex/config.toml': '[features]\ncodex_hooks = false\n' }),
  ],
  [
    'hooksConfig.enabled',
    ['gemini'],
    (config, file) => ({ [file]: { ...config, hooksConfig: { enabled: false } } }),
  ],
  [
    'hooksConfig.disabled',
    ['gemini'],
    (config, file) => ({ [file]: { ...config, hooksConfig: { disabled: ['touch fired/sound'] } } }),
  ],
  ['a stray key', ['codex'], (config, file) => ({ [file]: { ...config, version: 1 } })],
  ['a wrapped table', ['droid'], (config) => ({ '.factory/hooks.json': config })],
  [
    'an entry with no group',
    ['codex', 'droid'],
    (config, file) => ({ [file]: { hooks: { PreToolUse: config.hooks.PreToolUse[0].hooks } } }),
  ],
  [
    'an event that is no list',
    ['claudecode'],
    (config, file) => ({ [file]: { hooks: { PostToolUse: config.hooks.PreToolUse[0] } } }),
  ],
  [
    'a byte order mark',
    ['codex', 'gemini', 'copilot'],
    (config, file) => ({ [file]: `\uFEFF${JSON.stringify(config)}` }),
  ],
  [
    'a byte order mark',
    ['droid'],
    (config) => ({ '.factory/hooks.json': `\uFEFF${JSON.stringify(config.hooks)}` }),
  ],
  [
    'a missing brace',
    ['codex', 'gemini', 'copilot', 'qwen', 'droid'],
    (config, file) => ({ [file]: JSON.stringify(config).slice(0, -1) }),
  ],
];

inAgents('a switch in one of its hook files leaves the others on', { only: ['copilot'] }, (brain) => {
  const project = projectOf({
    '.github/hooks/a.json': configOf('copilot', { sound: {} }),
    '.github/hooks/b.json': { version: 1, disableAllHooks: true, hooks: {} },
  });
  play(brain, project);
  expect([checkOf(project).status, project.has('fired/sound')]).toEqual(['in-sync', true]);
});

for (const [title, only, spoil] of SPOILERS)
  inAgents(`with ${title}, check fails and no hook fires`, { only }, (name) => {
    const brain = name as Brain;
    const project = projectOf(spoil(configOf(brain, { sound: {} }), AGENTS[brain].file));
    const { status } = checkOf(project);
    play(brain, project);
    expect({ status, hasFired: project.has('fired/sound') }).toEqual({ status: 'broken', hasFired: false });
  });
