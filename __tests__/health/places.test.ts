import { symlinkSync } from 'node:fs';
import type { Health } from '../../src/domain/Plan';
import type { Snapshot } from '../../src/domain/Snapshot';
import { openGitSnapshot } from '../../src/git/openGitSnapshot';
import { judgeHealth } from '../../src/health/judgeHealth';
import { readProject } from '../../src/project/readProject';
import { openFolder } from '../../src/support/folder';
import { CLEAN_ENV, type Json, newFolder, SETTINGS, TestProject } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, SCRIPT } from './healthKit';
import {
  CLAUDE,
  CODEX,
  eventsOf,
  type Files,
  GEMINI,
  IN_PROJECT,
  markdownOf,
  PLUGINS,
  USUAL,
  under,
} from './placeCases';

const projectOf = (files: Files): TestProject => {
  const project = handWritten(hooksOf(['true']));
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project.commitAll();
};

const healthOf = async (snapshot: Snapshot): Promise<Health> => judgeHealth(await readProject({ snapshot }));
const linesOf = ({ broken, notices }: Health): string[] =>
  [...broken, ...notices].map(({ kind, code, file, line }) => `${kind} ${code} ${file}:${line}`);

/** The folder, the index and the commit must agree. */
const judge = async ({ dir: root }: TestProject): Promise<Health> => {
  const health = await healthOf(openFolder({ root }));
  for (const source of ['index', { revision: 'HEAD' }] as const) {
    const other = await healthOf(openGitSnapshot({ root, source }));
    expect([linesOf(other), other.tally]).toEqual([linesOf(health), health.tally]);
  }
  return health;
};

const DEAD = { hooks: eventsOf('"$CLAUDE_PLUGIN_ROOT"/gone.sh') };
const deadPlugin = (folder: string): Files => under(folder, { [CLAUDE]: { name: 'p' }, [USUAL]: DEAD });

test.each(Object.entries(PLUGINS))(
  'each plugin of %s gets the verdict that the real agent bears out',
  async (_agent, cases) => {
    const all = Object.entries(cases);
    const files = all.map(([name, [, filesOf]]) => under(`p/${name}`, filesOf(name)));
    const { broken, notices } = await judge(projectOf(Object.assign({}, ...files)));
    const found = [...broken, ...notices].map(({ file, code }) => `${file.split('/')[1]} ${code}`);
    expect(found.sort()).toEqual(all.flatMap(([name, [code]]) => (code ? `${name} ${code}` : [])).sort());
  },
);

test.each(Object.entries(IN_PROJECT))(
  'so do the frontmatter, the unread files and the invented keys of %s',
  async (_agent, cases) => {
    const all = Object.entries(cases);
    const health = await judge(
      projectOf(Object.assign({}, ...all.map(([name, [, filesOf]]) => filesOf(name)))),
    );
    expect(health.broken.map(({ code }) => code).sort()).toEqual(
      all.flatMap(([, [code]]) => code ?? []).sort(),
    );
    for (const { code, corrected } of health.broken)
      if (code === 'config-unread' || code === 'event-unknown')
        expect(corrected).toMatch(/^"hooks": \{"\w+":\[\{"matcher".*"type":"command"/);
  },
);

test('these are healthy', async () => {
  const project = projectOf({
    // A file that is never read does no harm as a copy.
    '.claude/hooks.json': hooksOf(['true']),
    '.gemini/settings.json': { hooks: { enabled: true, disabled: ['x'], description: 'Ours.' } },
    ...under('shared', {
      [CLAUDE]: { name: 'shared' },
      [CODEX]: { name: 'shared' },
      [GEMINI]: { name: 'shared' },
      [USUAL]: {
        hooks: {
          ...hooksOf(['true'], { matcher: 'apply_patch' }).hooks,
          ...eventsOf('true', 'AfterTool'),
          ...eventsOf('sh "$(git rev-parse --show-toplevel)/theirs.sh" "$CLAUDE_PROJECT_DIR/theirs.sh"'),
          ...eventsOf(`echo "\${user_config.token}"`, 'Stop'),
        },
      },
    }),
    ...under('replaced', { [CODEX]: { name: 'replaced', hooks: {} }, [USUAL]: { hooks: {} } }),
    '.claude/skills/a/SKILL.md': markdownOf('a', 'true'),
    '.claude/skills/b/SKILL.md': `\uFEFF${markdownOf('b', 'true').replaceAll('\n', '\r\n')}`,
    '.claude/skills/prose/SKILL.md': `---\nname: prose\n---\n${markdownOf('quoted', './gone.sh')}`,
    'web/.claude/settings.json': { disableAllHooks: true },
    ...deadPlugin('.rhachet-roles/copied'),
  });
  const health = await judge(project);
  expect([linesOf(health), health.handWritten]).toEqual([[], 7]);
});

test('tests, examples, templates and copies are counted, unless a marketplace publishes them', async () => {
  const dead = { [SETTINGS]: hooksOf(['./gone.sh', './lost.sh']) };
  const health = await judge(
    projectOf({
      ...under('test/fixtures/app', dead),
      ...under('app-template', dead),
      ...under('dotfiles', { [SETTINGS]: hooksOf(['~/.claude/a.sh']) }),
      ...deadPlugin('examples/p'),
      ...deadPlugin('vendor/p'),
      ...deadPlugin('plugins/test-runner'),
      '.claude/agents/flow.md': '---\nhooks:\n  pre: echo a\n  post: echo b\n---\n',
      '.claude/agents/names.md': '---\nhooks: [lint]\n---\n',
      'other/hooks/hooks.json': hooksOf(['./gone.sh']),
      '.claude-plugin/marketplace.json': {
        metadata: { pluginRoot: './plugins' },
        plugins: [{ name: 'p', source: 'test-runner' }, { source: { source: 'github' }, ...DEAD }, null],
      },
    }),
  );
  expect(health.broken.map(({ file }) => file)).toEqual(['plugins/test-runner/hooks/hooks.json']);
  expect(health.tally).toMatchObject({ broken: 1, suspect: 0, notJudged: 12 });
});

test('bad YAML and loops of links give notices, and a linked skill is read', async () => {
  const project = projectOf({
    '.claude/skills/bad/SKILL.md': '---\nname: bad\nhooks:\n  Stop: [\n---\n',
    '.claude/skills/circle/SKILL.md': '---\nhooks: &a\n  Stop: *a\n---\n',
    '.claude/commands/go.md': markdownOf('go', 'true'),
    'shared/linked/SKILL.md': markdownOf('linked', './gone.sh'),
  });
  symlinkSync('../../shared/linked', project.path('.claude/skills/linked'));
  symlinkSync('loop', project.path('.claude/skills/loop'));
  symlinkSync('.', project.path('.claude/commands/again'));
  expect(linesOf(await judge(project.commitAll())).map((line) => line.replace(/:null$/, ''))).toEqual([
    'broken script-missing .claude/skills/linked/SKILL.md:7',
    expect.stringMatching(/^skipped hooks-unread .claude\/skills\/bad\/SKILL.md:\d$/),
    'skipped hooks-unread .claude/skills/circle/SKILL.md',
    'skipped hooks-unread .claude/skills/loop',
    'skipped hooks-unread .claude/commands/again/again',
  ]);
});

test('list shows each scope, and what is not judged', () => {
  const sound = { hooks: eventsOf('true') };
  const project = projectOf({
    ...deadPlugin('plugins/p'),
    ...deadPlugin('examples/p'),
    ...under('extension', { [GEMINI]: { name: 'e' }, [USUAL]: sound }),
    '.claude/skills/careful/SKILL.md': markdownOf('careful', 'true'),
    '.claude/agents/helper.md': markdownOf('helper', 'true'),
    'apps/web/.codex/hooks.json': sound,
  });
  const { stdout } = project.cli('list');
  expect(stdout.slice(0, stdout.indexOf('\n\n'))).toMatchSnapshot();
});

test('a cached check finds a plugin that is not staged yet, passes over ignored files, and works without git', () => {
  const project = projectOf({ '.gitignore': 'mine/\n', 'a/b/keep': '' });
  const mine = { ...deadPlugin('mine'), '.claude/skills/mine/SKILL.md': markdownOf('mine', './gone.sh') };
  for (const [file, content] of Object.entries(mine)) project.write(file, content);
  for (const _run of [1, 2]) expect(checkOf(project).findings).toEqual([]);
  for (const [file, content] of Object.entries(deadPlugin('a/b/p'))) project.write(file, content);
  expect(checkOf(project).findings).toMatchObject([{ file: 'a/b/p/hooks/hooks.json' }]);
  expect(checkOf(project.remove('.git').remove('mine').remove('.claude')).findings).toHaveLength(1);
});

test.each<[string, (project: TestProject) => unknown]>([
  ["removes a plugin's script", (project) => project.remove('p/bin/gate.sh')],
  ['removes the file that a manifest names', (project) => project.remove('p/config/a.json')],
  [
    'adds a dead skill',
    (project) => project.write('.claude/skills/a/SKILL.md', markdownOf('a', './gone.sh')),
  ],
  ['adds a file that no agent reads', (project) => project.write('.gemini/hooks.json', DEAD)],
])('pre-commit stops a commit that %s', (_title, change) => {
  const project = projectOf({
    [`p/${CLAUDE}`]: { name: 'p', hooks: './config/a.json' },
    'p/config/a.json': { hooks: eventsOf('sh "$CLAUDE_PLUGIN_ROOT"/bin/gate.sh') },
    'p/bin/gate.sh': SCRIPT,
  });
  change(project);
  project.git('add', '-A');
  expect(project.cli('pre-commit')).toMatchObject({ status: 1 });
});

test('doctor names an enabled plugin that is not installed', () => {
  const enabledPlugins = {
    'absent@team': true,
    'present@team': true,
    'off@team': false,
    'near@folder': true,
  };
  const project = handWritten({ enabledPlugins });
  const home = new TestProject({}, newFolder('home-'))
    .write('bin/claude', '#!/bin/sh\necho 2.1.358\n', 0o755)
    .write('.claude/plugins/installed_plugins.json', { plugins: { 'present@team': [{}] } })
    .write('.claude/plugins/known_marketplaces.json', {
      team: {},
      folder: { source: { source: 'directory' } },
    });
  const env = { HOME: home.dir, PATH: `${home.path('bin')}:${CLEAN_ENV.PATH}` };
  const { checks } = JSON.parse(project.cliWith({ env }, 'doctor', '--json').stdout);
  expect(checks.filter(({ code }: Json) => code === 'plugin-missing')).toMatchObject([
    { status: 'note', fix: 'run `claude plugin install absent@team`' },
  ]);
});
