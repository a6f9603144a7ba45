import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { callHook, shellCall } from '../harness/callHook';
import { declare, placesOf } from '../harness/claudeSettings';
import { newFolder, PRODUCT, TestProject } from '../harness/TestProject';

const ROLE = (command: string): object => ({
  slug: 'team',
  hooks: { onBrain: { onStop: [declare(command)] } },
});

// with no dependencies, an install needs no registry
const INSTALLERS = {
  npm: ['npm', 'install', '--save-dev', '--offline', '--no-audit', '--no-fund'],
  pnpm: [process.execPath, join(PRODUCT, 'node_modules/pnpm/bin/pnpm.cjs'), 'add', '--save-dev'],
};
const sources = { tarball: '', git: '' };

const installFrom = (source: keyof typeof sources, installer: keyof typeof INSTALLERS): TestProject => {
  const project = new TestProject();
  const [command = '', ...args] = INSTALLERS[installer];
  expect(
    project.run(command, [...args, sources[source]], { env: { NO_UPDATE_NOTIFIER: '1', CI: '1' } }),
  ).toMatchObject({ status: 0 });
  return project;
};

beforeAll(() => {
  const release = new TestProject({}, newFolder());
  for (const path of ['package.json', 'package-lock.json', 'README.md', 'LICENSE', 'dist'])
    if (existsSync(join(PRODUCT, path))) cpSync(join(PRODUCT, path), release.path(path), { recursive: true });
  sources.git = `git+file://${release.commitAll().dir}`;
  sources.tarball = release.path(release.run('npm', ['pack', '--silent']).stdout.trim());
});

describe.each([
  ['tarball', 'npm'],
  ['tarball', 'pnpm'],
  ['git', 'npm'],
  ['git', 'pnpm'],
] as const)(`installed from a %s with %s, on Node ${process.versions.node}`, (source, installer) => {
  test('it is small, and runs init, a commit, check and a guard', () => {
    const project = installFrom(source, installer).write('team.role.json', ROLE('echo one'));
    const bin = (...args: string[]) => project.run('./node_modules/.bin/rhachet-hooks', args);
    expect(Number.parseInt(project.run('du', ['-sk', 'node_modules']).stdout, 10)).toBeLessThan(10_000);

    expect(
      bin('init', '--roles', 'guard', './team.role.json', '--hooks', 'claudecode', 'codex'),
    ).toMatchObject({ status: 0 });
    project.write('team.role.json', ROLE('echo two')).git('add', '-A');
    expect(project.git('commit', '-m', 'start')).toMatchObject({ status: 0 });
    expect(project.git('show', 'HEAD:.claude/settings.json').stdout).toContain('echo two');
    expect(placesOf(project)).not.toContain('Stop * echo one');
    expect(bin('check').status).toBe(0);
    expect(
      ['git push --force', 'git status'].map(
        (command) => callHook(project, { brain: 'codex', ...shellCall(command) }).status,
      ),
    ).toEqual([2, 0]);
    expect(project.git('status', '--porcelain').stdout).toBe('');
  });
});

test('the package has no dependency, and no script that an install from git would run or prepare for', () => {
  const { scripts, dependencies, workspaces } = installFrom('git', 'npm').readJson(
    'node_modules/rhachet-hooks/package.json',
  );
  expect(
    Object.keys(scripts).filter((name) => /^(pre|post)?(install|prepare|pack|build)$/.test(name)),
  ).toEqual([]);
  expect([dependencies, workspaces]).toEqual([undefined, undefined]);
});

test("the library loads by import and by require, and its types check in a consumer's project", () => {
  const project = installFrom('tarball', 'npm');
  const body = `
    const adapter: h.BrainHooksAdapter | null = h.getBrainHooks({ slug: 'codex' });
    const entity = new h.BrainHook({ author: 'repo=a/role=b', event: 'onBoot', command: 'x', timeout: { seconds: 1 } });
    h.hook().on('shell:before').do((ctx) => void ctx.event.command.length);
    // @ts-expect-error: a shell event has no path
    h.hook().on('shell:before').do((ctx) => void ctx.event.path);
    console.log(adapter?.slug, entity.command, h.builtinHooks.length, typeof checkHooks);`;
  const source = `import * as h from 'rhachet-hooks';\nimport { checkHooks } from 'rhachet-hooks';${body}`;
  project
    .write('a.mts', source)
    .write('b.cts', source)
    .write('tsconfig.json', { compilerOptions: { module: 'nodenext', strict: true, types: [] } });
  expect(project.run(process.execPath, [join(PRODUCT, 'node_modules/typescript/bin/tsc')])).toMatchObject({
    status: 0,
    stdout: '',
  });
  for (const file of ['a.mjs', 'b.cjs'])
    expect(project.run(process.execPath, [file]).output).toBe('codex x 7 function\n');
});
