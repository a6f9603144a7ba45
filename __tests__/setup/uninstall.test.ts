import { mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { registry } from '../../src/adapters/registry';
import { HookedProject } from '../commit/HookedProject';
import { SETTINGS, TestProject } from '../harness/TestProject';

const BRAINS = registry.list().map(({ id }) => id);
const WORKFLOW = '.github/workflows/rhachet-hooks.yml';
const HOOK = '.git/hooks/pre-commit';

/** each file with its text, and each folder */
const treeOf = (project: TestProject): Record<string, string | null> =>
  Object.fromEntries(
    ['.', '.git/hooks']
      .flatMap((folder) =>
        readdirSync(project.path(folder))
          .filter((name) => !['.git', 'node_modules'].includes(name))
          .map((name) => `${folder}/${name}`),
      )
      .flatMap((path) =>
        statSync(project.path(path)).isFile()
          ? [path]
          : [path, ...readdirSync(project.path(path), { recursive: true }).map((name) => `${path}/${name}`)],
      )
      .map((path) => [path, statSync(project.path(path)).isFile() ? project.read(path) : null]),
  );

const run = (project: TestProject, ...args: string[]): string => {
  const { status, output } = project.cli(...args);
  expect([status, output]).toEqual([0, expect.any(String)]);
  return output;
};

test.each<[string, Record<string, string | object>]>([
  ['no config', {}],
  ['empty configs', { [SETTINGS]: '{}', '.codex/hooks.json': '{ "hooks": {} }\n' }],
  ["Cursor's file with no hook", { '.cursor/hooks.json': { version: 1, hooks: {} } }],
  ["Cursor's file with no version", { '.cursor/hooks.json': { hooks: { stop: [{ command: 'true' }] } } }],
  [
    "the team's own configs and git hook",
    {
      [SETTINGS]: '\uFEFF{\r\n\t"env": {"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"}\r\n}',
      '.gemini/settings.json': '{\n  // ours\n  "theme": "dark"\n}\n',
      '.cursor/hooks.json': { version: 1, hooks: { stop: [{ command: 'true' }] } },
      [HOOK]: '#!/bin/sh\n# why\ntrue\n',
    },
  ],
  [
    'husky 8 and a script that runs rhachet',
    {
      'package.json': {
        scripts: { prepare: 'rhachet init --hooks', postprepare: 'true' },
        devDependencies: { husky: '^8' },
      },
    },
  ],
  ['lint-staged', { 'package.json': { 'lint-staged': { '*': 'true' } } }],
])('from %s, init for every agent and then uninstall leave every byte as it was', (_name, files) => {
  const project = new TestProject();
  for (const [path, content] of Object.entries(files)) project.write(path, content, 0o755);
  const before = treeOf(project.installProduct().commitAll());
  run(project, 'init', '--roles', 'guard', '--hooks', ...BRAINS);
  const installed = treeOf(project.commitAll());

  const planned = run(project, 'uninstall', '--dry-run');
  expect(treeOf(project)).toEqual(installed);
  expect(run(project, 'uninstall')).toBe(planned.replaceAll('would have ', ''));
  expect(treeOf(project)).toEqual(before);
  expect(run(project, 'uninstall')).toMatch(/^nothing to change\n/);
});

test("a role file's hooks become hand-written again, beside later edits, and the file stays", () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'sh ./stop.sh' }] }] };
  const project = new TestProject()
    .installProduct()
    .write('stop.sh', '')
    .write(SETTINGS, { hooks })
    .commitAll();
  run(project, 'import');
  run(project.configure({ failMode: 'closed' }), 'init', '--hooks', 'claudecode', 'copilot');
  project.editJson(SETTINGS, (settings) => Object.assign(settings, { model: 'later' }));
  expect(run(project, 'uninstall')).toContain('your own settings stay in package.json: failMode');
  expect(project.readJson(SETTINGS)).toEqual({ hooks, model: 'later' });
  expect(project.has('team.role.json')).toBe(true);
});

test('it needs no role package, and keeps what the team or its template wrote', () => {
  const project = new HookedProject().init().configure({ setup: { workflow: false } });
  project.write(HOOK, '#!/bin/sh\nnpx rhachet-hooks pre-commit\n').remove('node_modules/rhachet-roles-acme');
  const output = run(project, 'uninstall');
  expect(output).toContain(`${HOOK} still calls rhachet-hooks`);
  expect([project.readJson(SETTINGS), project.has(WORKFLOW)]).toEqual([{ model: 'committed' }, true]);
});

test('a workflow to which the team has added a step stays', () => {
  const project = new HookedProject().init();
  project.write(
    WORKFLOW,
    project.read(WORKFLOW).replace('      - uses: ehmpathy', '      - run: npm test\n$&'),
  );
  expect(run(project, 'uninstall')).toContain(`${WORKFLOW} still runs rhachet-hooks`);
  expect(project.read(WORKFLOW)).toContain('npm test');
});

test("a monorepo's second project is told that the first one's workflow does not check it", () => {
  const project = new HookedProject().init().write('apps/b/rhachet-hooks.json', {});
  const output = run(project, 'init', '--cwd', 'apps/b', '--roles', 'guard', '--hooks', 'codex');
  expect(output).toContain('does not name apps/b');
});

test('a workflow to which the team has added a job stays', () => {
  const project = new HookedProject().init();
  project.write(WORKFLOW, `${project.read(WORKFLOW)}  lint:\n    runs-on: ubuntu-latest\n`);
  expect(run(project, 'uninstall')).toContain(`${WORKFLOW} still runs rhachet-hooks`);
  expect(project.read(WORKFLOW)).toContain('lint:');
});

test('linked configs keep their links and get their bytes back, and an ignored one keeps its empty keys', () => {
  const project = new TestProject()
    .write('shared/codex.json', '{ }')
    .write('shared/claude/settings.json', '{"hooks": {}}')
    .write('.gitignore', '.gemini\n')
    .write('.gemini/settings.json', { mcpServers: {} });
  mkdirSync(project.path('.codex'));
  symlinkSync('../shared/codex.json', project.path('.codex/hooks.json'));
  symlinkSync('shared/claude', project.path('.claude'));
  const before = treeOf(project.commitAll());
  run(project, 'init', '--roles', 'guard', '--hooks', 'claudecode', 'codex', 'gemini');
  run(project.commitAll(), 'uninstall');
  expect(treeOf(project)).toEqual(before);
});

test('a relative command that was never hand-written keeps the key that it depends on', () => {
  const project = new TestProject().write('guard.sh', '').write('team.role.json', {
    slug: 'team',
    hooks: { onBrain: { onTool: [{ command: 'sh ./guard.sh' }] } },
  });
  run(project, 'init', '--roles', './team.role.json', '--hooks', 'claudecode');
  run(project.commitAll(), 'uninstall');
  expect(project.readJson(SETTINGS).env).toEqual({ CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' });
});
