import { type ChildProcess, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { reviewOf, tableOf } from './reviewKit';

const NAME = 'rhachet-roles-acme';
const TOKEN = 'registry-token';
const SCRIPT = `node_modules/${NAME}/dist/inits/gate.sh`;
const COMMAND = './node_modules/.bin/rhachet run --repo acme --role mechanic --init gate';
const env = { ACME_TOKEN: TOKEN };

const [shelf, otherShelf] = [newFolder(), newFolder()];
const RAN = join(shelf, 'ran');
const servers: ChildProcess[] = [];
const serve = async (...args: string[]): Promise<string> => {
  const server = spawn(process.execPath, [join(PRODUCT, '__tests__/review/serveRegistry.mjs'), ...args]);
  servers.push(server);
  return `127.0.0.1:${String((await once(server.stdout, 'data'))[0]).trim()}`;
};
const requestsTo = (folder: string): string =>
  existsSync(join(folder, 'requests.log')) ? readFileSync(join(folder, 'requests.log'), 'utf8') : '';

/** The package's own repository, with a commit, a folder and a tarball for each version. */
const source = new TestProject();
const releases: Record<string, { commit: string; folder: string; integrity: string }> = {};
const release = (version: string): void => {
  const scripts = { prepare: `touch ${RAN}`, prepack: `touch ${RAN}` };
  source
    .write('package.json', { name: NAME, version, scripts })
    .write('rhachet.repo.yml', 'slug: acme\nroles:\n  - slug: mechanic\n    inits:\n      dirs: dist/inits\n')
    .write('dist/inits/gate.sh', `echo ${version}\n`)
    .write('dist/other.js', `// ${version}\n`)
    .write('readme.md', `${version}\n`)
    .commitAll();
  const folder = join(newFolder(), 'package');
  cpSync(source.dir, folder, { recursive: true, filter: (path) => !path.includes('/.git') });
  const tarball = join(shelf, `${NAME}-${version}.tgz`);
  source.run('tar', ['czf', tarball, '-C', join(folder, '..'), 'package']);
  const integrity = `sha512-${createHash('sha512').update(readFileSync(tarball)).digest('base64')}`;
  releases[version] = { commit: source.git('rev-parse', 'HEAD').stdout.trim(), folder, integrity };
};

let host = '';
let otherHost = '';
beforeAll(async () => {
  for (const version of ['1.0.0', '1.0.1']) release(version);
  [host, otherHost] = await Promise.all([serve(shelf, TOKEN), serve(otherShelf)]);
});
afterAll(() => {
  for (const server of servers) server.kill();
});

interface At {
  v: string;
  url: string;
  git: string;
  commit: string;
  integrity: string;
}
/** The range in package.json, and the files as each manager writes them. */
type Locker = (at: At) => [range: string, files: Record<string, string | object>];

const npmrc = (at = host) => ({ '.npmrc': `registry=http://${at}/\n//${at}/:_authToken=\${ACME_TOKEN}\n` });
const npmLock = (entry: object) => ({
  'package-lock.json': { packages: { [`node_modules/${NAME}`]: entry } },
});
const pnpmLock = (range: string, reference: string, resolution: string) => ({
  'pnpm-lock.yaml': `importers:\n\n  .:\n    devDependencies:\n      ${NAME}:\n        specifier: ${range}\n        version: ${reference}\n\npackages:\n\n  ${NAME}@${reference}:\n    resolution: {${resolution}}\n`,
});
const bunLock = (entry: string) => ({
  'bun.lock': `{\n  "packages": {\n    "${NAME}": [${entry}],\n  }\n}\n`,
});

const LOCKERS = {
  npm: ({ v, url, integrity }) => [v, { ...npmrc(), ...npmLock({ version: v, resolved: url, integrity }) }],
  pnpm: ({ v, integrity }) => [v, { ...npmrc(), ...pnpmLock(v, v, `integrity: ${integrity}`) }],
  'Yarn 1': ({ v, url, integrity }) => [
    v,
    {
      ...npmrc(),
      'yarn.lock': `${NAME}@${v}:\n  version "${v}"\n  resolved "${url}#${'0'.repeat(40)}"\n  integrity ${integrity}\n`,
    },
  ],
  'Yarn 4': ({ v }) => [
    v,
    {
      '.yarnrc.yml': `npmRegistryServer: http://${host}\nnpmAuthToken: "\${ACME_TOKEN:-none}"\n`,
      'yarn.lock': `"${NAME}@npm:${v}":\n  version: ${v}\n  resolution: "${NAME}@npm:${v}"\n`,
    },
  ],
  bun: ({ v, integrity }) => [
    v,
    {
      'bunfig.toml': `[install]\nregistry = { url = "http://${host}/", token = "$ACME_TOKEN" }\n`,
      ...bunLock(`"${NAME}@${v}", "", {}, "${integrity}"`),
    },
  ],
  'npm, from git': ({ v, git, commit }) => [git, npmLock({ version: v, resolved: `${git}#${commit}` })],
  'pnpm, from git': ({ git, commit }) => [
    git,
    pnpmLock(git, `${git}#${commit}`, `commit: ${commit}, repo: ${git.slice(4)}, type: git`),
  ],
  'Yarn 4, from git': ({ v, git, commit }) => [
    git,
    { 'yarn.lock': `"${NAME}@${git}":\n  version: ${v}\n  resolution: "${NAME}@${git}#commit=${commit}"\n` },
  ],
  'bun, from git': ({ git, commit }) => [git, bunLock(`"${NAME}@${git}#${commit}", {}, "${commit}"`)],
} satisfies Record<string, Locker>;

const lockAt = (project: TestProject, locker: Locker, v: string): TestProject => {
  const url = `http://${host}/${NAME}/-/${NAME}-${v}.tgz`;
  const [range, files] = locker({ v, url, git: `git+file://${source.dir}`, ...releases[v] } as At);
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project.depend(NAME, range);
};
const install = (project: TestProject, version: string): TestProject => {
  cpSync(releases[version]?.folder as string, project.path(`node_modules/${NAME}`), { recursive: true });
  return project;
};
const lockedProject = (locker: Locker): TestProject =>
  lockAt(new TestProject().write(SETTINGS, tableOf('Stop', COMMAND)), locker, '1.0.0').commitAll();

const BUMP = {
  changes: [{ kind: 'code', file: SCRIPT, diff: '@@ -1,1 +1,1 @@\n-echo 1.0.0\n+echo 1.0.1' }],
  packages: [{ name: NAME, before: '1.0.0', version: '1.0.1', otherCode: ['dist/other.js'] }],
  notCompared: [],
};

test.each(Object.entries(LOCKERS))(
  "with %s, a bump shows the hook's script and runs nothing",
  (_name, locker) => {
    const project = install(lockAt(lockedProject(locker), locker, '1.0.1'), '1.0.1');
    expect(reviewOf(project, { env })).toMatchObject(BUMP);
    expect(existsSync(RAN)).toBe(false);
  },
);

test("a tarball in the repository is read from the base's commit", () => {
  const locker: Locker = ({ v, integrity }) => [
    'file:roles.tgz',
    {
      'roles.tgz': readFileSync(join(shelf, `${NAME}-${v}.tgz`)),
      ...npmLock({ version: v, resolved: 'file:roles.tgz', integrity }),
    },
  ];
  expect(reviewOf(lockAt(lockedProject(locker), locker, '1.0.1'))).toMatchObject(BUMP);
});

test('a package that has not moved is not fetched', () => {
  const project = install(lockedProject(LOCKERS.npm), '1.0.0');
  rmSync(join(shelf, 'requests.log'), { force: true });
  project.editJson('package-lock.json', ({ packages }) =>
    Object.assign(packages, { 'node_modules/other': {} }),
  );
  expect(reviewOf(project, { env })).toMatchObject({ changes: [], packages: [], notCompared: [] });
  expect(requestsTo(shelf)).toBe('');
});

test('with nothing installed, no host is asked that only the head names', () => {
  const elsewhere: Locker = ({ v, url, integrity }) => [
    v,
    { ...npmrc(otherHost), ...npmLock({ version: v, resolved: url.replace(host, otherHost), integrity }) },
  ];
  expect(reviewOf(lockAt(lockedProject(LOCKERS.npm), elsewhere, '1.0.1'), { env })).toMatchObject(BUMP);
  expect(requestsTo(otherHost)).toBe('');
});

test.each<[string, Locker, object, RegExp]>([
  ['the registry refuses', LOCKERS.npm, {}, /401|authenticate/],
  ['the integrity differs', (at) => LOCKERS.npm({ ...at, integrity: 'sha512-AAAA' }), env, /integrity/],
])('where %s, the code is said not to be compared', (_case, locker, own, reason) => {
  const project = install(lockAt(lockedProject(locker), LOCKERS.npm, '1.0.1'), '1.0.1');
  expect(reviewOf(project, { env: { ...own } })).toMatchObject({
    changes: [],
    notCompared: [{ subject: `${NAME} 1.0.0 → 1.0.1`, reason: expect.stringMatching(reason) }],
  });
});

test('another tarball under the same version is not passed as unchanged', () => {
  const swapped: Locker = (at) => LOCKERS.npm({ ...at, integrity: releases['1.0.1']?.integrity as string });
  const project = install(lockAt(lockedProject(LOCKERS.npm), swapped, '1.0.0'), '1.0.0');
  expect(reviewOf(project, { env }).notCompared).toMatchObject([
    { reason: expect.stringContaining('integrity') },
  ]);
});
