import { join } from 'node:path';
import { declare, expectError, group, owned, projectWith, reportOf } from '../harness/claudeSettings';
import { type Json, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';

const NAME = 'rhachet-roles-acme';
const OTHER_SOURCE = 'is installed from another commit, tarball or patch';

const sourceOf = (command: string): string =>
  `exports.getRoleRegistry = () => (${JSON.stringify({
    slug: 'acme',
    roles: [{ slug: 'mechanic', hooks: { onBrain: { onStop: [declare(command)] } } }],
  })});\n`;

const INSTALL: Record<string, string[]> = {
  npm: ['npm', 'install', '--offline', '--no-audit'],
  pnpm: ['node', join(PRODUCT, 'node_modules/pnpm/bin/pnpm.cjs'), 'install', '--offline'],
};

/** each gives the range of a package at 1.0.0 that declares the command */
const PUBLISH: Record<string, (project: TestProject, command: string) => string> = {
  folder: (project, command) => {
    project.write('package/package.json', { name: NAME, version: '1.0.0' });
    project.write('package/index.js', sourceOf(command));
    return 'file:package';
  },
  tarball: (project, command) => {
    PUBLISH.folder?.(project, command);
    project.run('tar', ['czf', `${command}.tgz`, 'package']);
    return `file:${command}.tgz`;
  },
  commit: (_project, command) =>
    `git+file://${new TestProject({ name: NAME, version: '1.0.0' }).write('index.js', sourceOf(command)).commitAll().dir}`,
};

test.each([
  ['npm', 'tarball', OTHER_SOURCE],
  ['pnpm', 'tarball', OTHER_SOURCE],
  ['pnpm', 'commit', OTHER_SOURCE],
  ['pnpm', 'folder', 'in which index.js has changed'],
])(
  'with %s, a pulled %s of the same version is an error until it is installed',
  (manager, kind, message) => {
    const [program = '', ...args] = INSTALL[manager] ?? [];
    const newProject = (): TestProject =>
      new TestProject().configure({ roles: ['mechanic'] }).write(SETTINGS, {});
    const install = (project: TestProject): string[] => {
      expect(project.run(program, args)).toMatchObject({ status: 0 });
      return reportOf(project).findings.flatMap(({ command }: Json) => command ?? []);
    };
    const publish = (project: TestProject, command: string): TestProject =>
      project.depend(NAME, PUBLISH[kind]?.(project, command) as string);

    const project = publish(newProject(), 'old');
    expect(install(project)).toEqual(['old']);
    const teammate = publish(newProject(), 'new');
    install(teammate);
    // as a pull does, git replaces each file, which parts it from pnpm's hard link
    project.run('sh', [
      '-c',
      'git -C "$0" add -A; git -C "$0" checkout-index -af --prefix="$PWD/"',
      teammate.dir,
    ]);
    expectError(project, [message]);
    expect(install(project)).toEqual(['new']);
  },
  60_000,
);

const installed = (range: string): TestProject =>
  projectWith({ onStop: [declare('./a')] }).depend(NAME, range);
const inPnpm = (version: string): string =>
  `importers:\n\n  .:\n    devDependencies:\n      ${NAME}:\n        specifier: x\n        version: ${version}\n`;

test.each([
  [
    "npm's commit",
    'github:acme/roles',
    ['package-lock.json', 'node_modules/.package-lock.json'],
    `{"packages":{"node_modules/${NAME}":{"version":"1.0.0","resolved":"git+ssh://git@example.test/roles.git#HASH"}}}`,
  ],
  [
    "pnpm's patch",
    '1.0.0',
    ['pnpm-lock.yaml', 'node_modules/.pnpm/lock.yaml'],
    inPnpm('1.0.0(patch_hash=HASH)(peer@1.0.0)'),
  ],
  [
    "pnpm 8's commit",
    'git://10.0.0.1/roles',
    ['pnpm-lock.yaml', 'node_modules/.pnpm/lock.yaml'],
    inPnpm('10.0.0.1/roles/HASH'),
  ],
  [
    "Yarn 1's commit",
    'acme/roles',
    ['yarn.lock', 'node_modules/.yarn-integrity'],
    `${NAME}@acme/roles:\n  version "1.0.0"\n  resolved "https://example.test/tar.gz/HASH"\n`,
  ],
  [
    "Yarn 2's patch in resolutions",
    '^1.0.0',
    ['yarn.lock', 'node_modules/.yarn-state.yml'],
    `"${NAME}@npm:1.0.0":\n  version: 1.0.0\n\n"${NAME}@patch:x#./p":\n  version: 1.0.0\n  resolution: "${NAME}@patch:x#./p::hash=HASH"\n`,
  ],
  [
    "Bun's commit",
    'github:acme/roles',
    ['bun.lock', `node_modules/${NAME}/.bun-tag`],
    `{\n  "packages": {\n    "${NAME}": ["${NAME}@github:acme/roles#HASH", {}],\n  }\n}`,
  ],
  [
    "Bun's tarball",
    'https://example.test/roles.tgz',
    ['bun.lock', `node_modules/${NAME}/.bun-tag`],
    `{\n  "packages": {\n    "${NAME}": ["${NAME}@https://example.test/roles.tgz", {}, "sha512-HASH=="],\n  }\n}`,
  ],
])('%s is held against the record of the install', (_what, range, [lockfile = '', record = ''], text) => {
  const project = installed(range).write(lockfile, text.replace('HASH', 'bbb'));
  expectError(project.write(record, text.replace('HASH', 'aaa')), [OTHER_SOURCE, lockfile]);
  expect(project.write(record, text.replace('HASH', 'bbb')).cli('sync').status).toBe(0);
});

test.each([
  ['npm:real@^1.0.0', 'real@1.2.0', 'asks for 1.2.0'],
  ['npm:@acme/real@^1.0.0', '/@acme/real@1.2.0', 'asks for 1.2.0'],
  ['link:.', "'link:'", 'asks for a link'],
])('%s, which pnpm has locked as %s, is not what is installed', (range, version, message) => {
  expectError(installed(range).write('pnpm-lock.yaml', inPnpm(version)), [message]);
});

test.each([
  ['package.json', { overrides: { [NAME]: '1.0.0' } }],
  ['package.json', { resolutions: { [`**/${NAME}`]: '1.0.0' } }],
  ['package.json', { pnpm: { overrides: { [`app>${NAME}@2`]: '1.0.0' } } }],
  ['pnpm-workspace.yaml', `overrides:\n  ${NAME}: 1.0.0\n`],
])("a range gives way to an override in the monorepo's %s: %j", (file, content) => {
  const project = installed('2.0.0').write('pnpm-lock.yaml', '');
  project.write('app/package.json', project.read('package.json')).write(`app/${SETTINGS}`, {});
  expect(project.cli('sync', '--cwd', 'app').stderr).toContain('asks for 2.0.0');
  expect(project.write(file, content).cli('sync', '--cwd', 'app').status).toBe(0);
});

test("a worktree that borrows the main checkout's install is held to its own lockfile", () => {
  const project = installed('^1.0.0').commitAll();
  project.git('worktree', 'add', 'tree');
  project.write('tree/package-lock.json', { packages: { [`node_modules/${NAME}`]: { version: '1.2.0' } } });
  expect(project.cli('sync', '--cwd', 'tree').stderr).toContain('asks for 1.2.0');
});

test("Plug'n'Play is named as the cause, since another install would not help", () => {
  expectError(installed('1.0.0').remove('node_modules').write('yarn.lock', '').write('.pnp.cjs', ''), [
    'nodeLinker node-modules',
  ]);
});

test('a tarball of which the install keeps no record, as under Bun 1.2, is compared with the installed files', () => {
  const project = installed('file:old.tgz').write(`node_modules/${NAME}/index.js`, sourceOf('old'));
  project.write('bun.lock', `{\n  "packages": {\n    "${NAME}": ["${NAME}@old.tgz", {}],\n  }\n}`);
  PUBLISH.tarball?.(project, 'old');
  expect(project.cli('sync').status).toBe(0);
  project
    .write('package/index.js', `${sourceOf('old')}// and more`)
    .run('tar', ['czf', 'old.tgz', 'package']);
  expectError(project, ['installed from old.tgz, in which index.js has changed', 'bun install']);
});

describe('in a monorepo', () => {
  const monorepo = (workspaces?: string[]): TestProject => {
    const project = new TestProject({ workspaces })
      .installRoles('acme', { mechanic: { onStop: [declare('./a')] } })
      .write('packages/a/package.json', { devDependencies: { [NAME]: '^1.0.0' } })
      .write('packages/b/package.json', {});
    return project.write(SETTINGS, { hooks: { Stop: [group('*', owned('./a'))] } });
  };

  test.each([
    [['packages/*'], 1],
    [['./packages/a/', 'absent'], 1],
    [['**', '!packages/b'], 1],
    [['packages/*', '!packages/a'], 0],
    [['packages/a', '!**/a'], 0],
  ])('the workspaces %j provide %i role', (workspaces, count) => {
    expect(reportOf(monorepo(workspaces)).roles).toHaveLength(count);
  });

  test("a blank pnpm-workspace.yaml does not mean that a workspace's role is gone", () => {
    expectError(monorepo().write('pnpm-workspace.yaml', '\n'), ['pnpm-workspace.yaml', 'is empty']);
  });

  test.each([
    [
      'pnpm-lock.yaml',
      `${inPnpm('1.0.0')}\n${inPnpm('1.2.0').replace('importers:\n\n  .', "  'packages/a'")}`,
    ],
    [
      'package-lock.json',
      {
        packages: {
          [`node_modules/${NAME}`]: { version: '1.0.0' },
          [`packages/node_modules/${NAME}`]: { version: '1.2.0' },
        },
      },
    ],
  ])("a workspace's install is held to its own entry in %s", (file, content) => {
    expectError(monorepo(['packages/*']).write(file, content), ['packages/a/package.json', 'asks for 1.2.0']);
  });
});
