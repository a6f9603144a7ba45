import { registry } from '../../src/adapters/registry';
import type { SettingShapes, Shape } from '../../src/domain/Agent';
import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';
import { checkOf, handWritten } from '../health/healthKit';
import type { PinnedAgent } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const WRONG: Record<Shape, unknown> = {
  boolean: 'true',
  string: 5,
  number: '1',
  count: 0,
  list: 'a',
  object: true,
};
const RIGHT: Record<Shape, unknown> = {
  boolean: false,
  string: '',
  number: 1,
  count: 30,
  list: [],
  object: {},
};

/** These objects have keys that must be there. */
const WHOLE: Json = {
  statusLine: { type: 'command', command: 'true' },
  fileSuggestion: { type: 'command', command: 'true' },
  spinnerVerbs: { mode: 'append', verbs: [] },
};

const withValue = (settings: Json, [key = '', ...rest]: string[], value: unknown): Json => ({
  ...settings,
  [key === '*' ? 'a@b' : key]:
    rest.length > 0 ? withValue(settings[key] ?? WHOLE[key] ?? {}, rest, value) : value,
});

const rowsOf = (shapes: SettingShapes, values: Record<string, unknown>): [string, unknown][] =>
  Object.entries(values).flatMap(([shape, value]) =>
    (shapes[shape as Shape]?.match(/\S+/g) ?? []).map((name): [string, unknown] => [name, value]),
  );

/** Gives one file's settings for each row of an agent's table. */
const listWrong = (shapes: SettingShapes): Json[] =>
  [
    ...rowsOf(shapes, { ...WRONG, required: undefined }),
    ...Object.entries(shapes.choices ?? {}).map(
      ([name, [first]]) => [name, `${first}`.toUpperCase()] as const,
    ),
  ].map(([name, value]) => withValue({}, name.split('.'), value));

const soundOf = (shapes: SettingShapes): Json =>
  [
    ...rowsOf(shapes, RIGHT),
    ...Object.entries(shapes.choices ?? {}).map(([name, [first]]) => [name, first] as const),
  ]
    .filter(([name]) => !(name in WHOLE))
    .toSorted(([a], [b]) => a.length - b.length)
    .reduce((settings, [name, value]) => withValue(settings, name.split('.'), value), {});

const marking = (name: string, fields: Json = {}): Json => ({
  hooks: [{ type: 'command', command: `touch fired/${name}`, ...fields }],
});

const projectOf = (files: [string, Json][]): TestProject => {
  const project = handWritten('', 'fired/.keep');
  for (const [at, [file, settings]] of files.entries())
    project.write(file, { ...settings, hooks: { SessionStart: [marking(`${at}`)] } });
  return project.commitAll();
};

/** The agent reads these files in one run, so each holds one case. */
const FILES: [PinnedAgent, string, string[]][] = [
  ['claudecode', SETTINGS, [SETTINGS, '.claude/settings.local.json']],
  ['codex', '.codex/hooks.json', ['.codex/hooks.json']],
  ['copilot', '.github/copilot/settings.json', ['.github/copilot/settings.json']],
  ['copilot', '.github/hooks/*.json', ['.github/hooks/a.json', '.github/hooks/b.json']],
];

/** Gives the cases whose hook fires, and those that `check` does not call broken. */
const play = (brain: PinnedAgent, cases: [string, Json][]): { fired: Json[]; passed: Json[] } => {
  const project = projectOf(cases);
  const broken = checkOf(project).findings.map(({ file }: Json) => file);
  playAgent({ brain, project, script: {} });
  return {
    fired: cases.flatMap(([, settings], at) => (project.has(`fired/${at}`) ? settings : [])),
    passed: cases.flatMap(([file, settings]) => (broken.includes(file) ? [] : settings)),
  };
};

for (const [agent, path, files] of FILES) {
  const shapes = registry.get(agent)?.files.find((file) => file.path === path)?.shapes ?? {};

  inAgents(`each wrong value in ${path} costs its hooks`, { only: [agent] }, (brain) => {
    const wrong = listWrong(shapes);
    const runs = wrong.flatMap((_settings, at) =>
      at % files.length === 0
        ? play(
            brain,
            wrong.slice(at, at + files.length).map((settings, place) => [files[place] as string, settings]),
          )
        : [],
    );
    expect(runs.length).toBeGreaterThan(0);
    expect(runs.flatMap(({ fired, passed }) => [...fired, ...passed])).toEqual([]);
  });

  inAgents(`with right values in ${path}, its hooks fire`, { only: [agent] }, (brain) => {
    // Codex takes no key that it does not know.
    const settings = { ...soundOf(shapes), ...(brain !== 'codex' && { keyOfNextYear: 1 }) };
    expect(play(brain, [[files[0] as string, settings]])).toEqual({ fired: [settings], passed: [settings] });
  });
}

const HOMES = {
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/team.json',
  qwen: '.qwen/settings.json',
  droid: '.factory/settings.json',
  codebuddy: '.codebuddy/settings.json',
};

inAgents(
  'wrong values beside the hooks cost nothing',
  { only: ['gemini', 'qwen', 'droid', 'codebuddy'] },
  (brain) => {
    const settings = {
      enabledPlugins: ['a@b'],
      permissions: { allow: 'Bash' },
      mcpServers: [],
      general: { vimMode: 'yes' },
    };
    expect(play(brain, [[HOMES[brain as 'qwen'], settings]])).toEqual({
      fired: [settings],
      passed: [settings],
    });
  },
);

const ENTRIES: [Json, PinnedAgent[]][] = [
  [{ type: 'Command' }, Object.keys(HOMES) as PinnedAgent[]],
  [{ timeout: '5' }, ['codex', 'droid']],
  [{ timeoutSec: '5' }, ['copilot']],
];

for (const [fields, only] of ENTRIES)
  inAgents(`check counts the hooks that ${JSON.stringify(fields)} costs`, { only }, (brain) => {
    const hooks = { SessionStart: [marking('odd', fields), marking('sound')] };
    const project = handWritten('', 'fired/.keep')
      .write(HOMES[brain as 'qwen'], { hooks })
      .commitAll();
    const { broken } = checkOf(project).tally;
    playAgent({ brain, project, script: {} });
    expect(['odd', 'sound'].filter((name) => !project.has(`fired/${name}`))).toHaveLength(broken);
  });

inAgents('a hook on a tool with an empty matcher is skipped', { only: ['copilot'] }, (brain) => {
  const hooks = {
    PreToolUse: ['', '.*'].map((matcher) => ({ matcher, ...marking(matcher ? 'sound' : 'odd') })),
  };
  const project = handWritten('', 'fired/.keep').write(HOMES.copilot, { hooks }).commitAll();
  playAgent({ brain, project, script: { steps: [{ do: 'shell', command: 'true' }] } });
  expect([checkOf(project).tally.suspect, project.has('fired/odd'), project.has('fired/sound')]).toEqual([
    1,
    false,
    true,
  ]);
});
