import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';
import { checkOf, handWritten } from '../health/healthKit';
import {
  type Case,
  CLAUDE,
  eventsOf,
  type Files,
  IN_PROJECT,
  markdownOf,
  PLUGINS,
  under,
} from '../health/placeCases';
import type { AgentScript, AgentStep } from './harness/AgentScript';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

type Brain = keyof typeof PLUGINS;
const BRAINS = Object.keys(PLUGINS) as Brain[];

const projectOf = (files: Files): TestProject => {
  const project = handWritten('', 'fired/.keep');
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project.commitAll();
};

const filesOf = (cases: Record<string, Case>, folderOf: (name: string) => string): Files =>
  Object.assign({}, ...Object.entries(cases).map(([name, [, files]]) => under(folderOf(name), files(name))));

const asTexts = (files: Files): Record<string, string> =>
  Object.fromEntries(
    Object.entries(files).map(([file, content]) => [
      file,
      typeof content === 'string' ? content : JSON.stringify(content),
    ]),
  );

const expectOnlySoundFired = (project: TestProject, cases: Record<string, Case>): void => {
  const names = Object.keys(cases);
  expect(names.filter((name) => project.has(`fired/${name}`))).toEqual(
    names.filter((name) => !cases[name]?.[0]),
  );
};

/** Each agent gets the plugins where its own installer would put them. */
const INSTALL: Record<Brain, (project: TestProject, names: string[]) => AgentScript> = {
  claudecode: (project, names) => ({
    extraArgs: names.flatMap((name) => ['--plugin-dir', project.path(`p/${name}`)]),
  }),
  codex: (_project, names) => ({
    homeFiles: asTexts(filesOf(PLUGINS.codex, (name) => `.codex/plugins/cache/team/${name}/local`)),
    extraArgs: names.flatMap((name) => ['-c', `plugins.${name}@team.enabled=true`]),
  }),
  gemini: () => ({ homeFiles: asTexts(filesOf(PLUGINS.gemini, (name) => `.gemini/extensions/${name}`)) }),
};

inAgents('the plugins that check passes are exactly those whose hooks fire', { only: BRAINS }, (brain) => {
  const cases = PLUGINS[brain as Brain];
  const project = projectOf(filesOf(cases, (name) => `p/${name}`));
  playAgent({ brain, project, script: INSTALL[brain as Brain](project, Object.keys(cases)) });
  expectOnlySoundFired(project, cases);
});

const SHELL: AgentStep = { do: 'shell', command: 'echo hi' };
const TRUSTED = { '.claude.json': '{ "projects": { "{{repo}}": { "hasTrustDialogAccepted": true } } }' };
const ALLOWED = { '.claude/settings.local.json': { permissions: { allow: ['Skill', 'Agent'] } } };
const delegateTo = (name: string): AgentStep[] => [
  {
    tool: 'Agent',
    args: { subagent_type: name, description: 'work', prompt: 'Work.', run_in_background: false },
  },
  SHELL,
  { say: 'Done.' },
];
const useSkill = (skill: string): AgentStep => ({ tool: 'Skill', args: { skill } });

inAgents('frontmatter fires, and unread files and invented keys do not', { only: BRAINS }, (brain) => {
  const cases = IN_PROJECT[brain as Brain];
  const names = Object.keys(cases);
  const project = projectOf({ ...filesOf(cases, () => '.'), ...ALLOWED });
  // A subagent that does not load would leave its steps to the main one, so each has a session of its own.
  const sessions = [
    ...names.filter((name) => name.startsWith('agent-')).map(delegateTo),
    [...names.filter((name) => name.startsWith('skill-')).map(useSkill), SHELL],
  ];
  for (const steps of sessions) playAgent({ brain, project, script: { steps, homeFiles: TRUSTED } });
  expectOnlySoundFired(project, cases);
  expect(project.has('fired/own')).toBe(true);
});

inAgents(
  "a marketplace's table and a plugin's skill fire, but not its path or the plugin's subagent",
  { only: ['claudecode'] },
  (brain) => {
    const plugins = [
      { name: 'inline', source: './inline', strict: false, hooks: eventsOf('touch fired/inline') },
      { name: 'path', source: './path', hooks: './a.json' },
      { name: 'parts', source: './parts' },
    ];
    const project = projectOf({
      ...ALLOWED,
      '.claude-plugin/marketplace.json': { name: 'team', owner: { name: 'team' }, plugins },
      'inline/README.md': 'A plugin.\n',
      'path/a.json': { hooks: eventsOf('touch fired/path') },
      [`parts/${CLAUDE}`]: { name: 'parts' },
      'parts/skills/skill/SKILL.md': markdownOf('skill', 'touch fired/skill'),
      'parts/agents/agent.md': markdownOf('agent', 'touch fired/agent'),
    });
    const team = {
      source: { source: 'directory', path: '{{repo}}' },
      installLocation: '{{repo}}',
      lastUpdated: '2026-01-01T00:00:00.000Z',
    };
    const homeFiles = asTexts({
      ...TRUSTED,
      '.claude/settings.json': {
        enabledPlugins: Object.fromEntries(plugins.map(({ name }) => [`${name}@team`, true])),
      },
      '.claude/plugins/known_marketplaces.json': { team },
    });
    const { findings } = checkOf(project);
    playAgent({
      brain,
      project,
      script: { homeFiles, steps: [...delegateTo('parts:agent'), useSkill('parts:skill'), SHELL] },
    });
    expect(['inline', 'path', 'skill', 'agent'].filter((name) => project.has(`fired/${name}`))).toEqual([
      'inline',
      'skill',
    ]);
    expect(findings.map(({ file }: Json) => file).sort()).toEqual([
      '.claude-plugin/marketplace.json',
      'parts/agents/agent.md',
    ]);
  },
);

inAgents(
  'a nested project starts its hooks in its own folder',
  { only: ['claudecode', 'gemini'] },
  (brain) => {
    const [file, root] =
      brain === 'gemini'
        ? ['.gemini/settings.json', '$GEMINI_PROJECT_DIR']
        : [SETTINGS, '"$CLAUDE_PROJECT_DIR"'];
    const commands = [`sh ${root}/mark.sh own`, `sh ${root}/web/mark.sh from-top`];
    const hooks = { SessionStart: commands.flatMap((command) => eventsOf(command).SessionStart) };
    const project = projectOf(under('web', { [file]: { hooks }, 'mark.sh': 'touch "../fired/$1"\n' }));
    const { findings } = checkOf(project);
    playAgent({ brain, project, script: { cwd: 'web' } });
    expect([project.has('fired/own'), project.has('fired/from-top')]).toEqual([true, false]);
    expect(findings.map(({ command }: Json) => command)).toEqual([commands[1]]);
  },
);
