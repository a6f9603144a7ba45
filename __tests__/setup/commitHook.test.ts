import { readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { parse } from 'yaml';
import { HookedProject } from '../commit/HookedProject';
import { CLI, newFolder } from '../harness/TestProject';

const HOOK = '.git/hooks/pre-commit';
const HUSKY = '.husky/pre-commit';

const markLine = (script: string): string =>
  script.replace(/\(PATH=.* pre-commit; .*\|\| exit( #.*)?/, 'LINE');

test.each([
  ['npm test', 'LINE\nnpm test'],
  ['#!/bin/sh\r\n# why\r\nexec lint\r\n', '#!/bin/sh\r\nLINE\r\n# why\r\nexec lint\r\n'],
  [
    'export NVM_DIR="$HOME/.nvm"\n[ -s "$NVM_DIR/nvm.sh" ] && \\. "$NVM_DIR/nvm.sh"\n\nlint\n',
    /nvm.sh"\n\nLINE\nlint\n$/,
  ],
  ['export TEXT="one\ntwo"\n', 'LINE\nexport TEXT="one\ntwo"\n'],
  ['# rhachet-hooks pre-commit', '# rhachet-hooks pre-commit\nLINE\n'],
  ['npx rhachet-hooks pre-commit --check\n', /^npx rhachet-hooks pre-commit --check\n$/],
  ['rhachet-hooks pre-commit --cwd other\n', 'LINE\nrhachet-hooks pre-commit --cwd other\n'],
])('in the husky script %j, the line follows only what prepares the shell', (before, after) => {
  const project = new HookedProject().write(HUSKY, before).init();
  expect(markLine(project.read(HUSKY))).toMatch(after);
  expect(project.has(HOOK)).toBe(false);
});

test('husky that is a dependency, but has no script yet, gets one', () => {
  expect(markLine(new HookedProject().depend('husky', '9').init().read(HUSKY))).toBe(
    '#!/usr/bin/env sh\nLINE\n',
  );
});

test('husky gets no line where lint-staged has the task', () => {
  const project = new HookedProject()
    .write(HUSKY, 'lint-staged\n')
    .write('.lintstagedrc', { '*': 'rhachet-hooks pre-commit' });
  expect(project.init().read(HUSKY)).toBe('lint-staged\n');
});

test('a hooks folder in the repository is used', () => {
  const project = new HookedProject();
  project.git('config', 'core.hooksPath', '.githooks');
  expect(markLine(project.init().read('.githooks/pre-commit'))).toContain('LINE');
});

test.each([
  ['lint-staged.config.js', 'export default {};\n', 0o644],
  [HOOK, '#!/usr/bin/env python3\n', 0o755],
  [HOOK, '#!/bin/sh\nswitched-off\n', 0o644],
])('%s, holding %j, is left as it is, and the line is printed', (file, text, mode) => {
  const project = new HookedProject().write(file, text, mode);
  expect(markLine(project.cli('init', '--hooks').stdout)).toMatch(new RegExp(`add this to ${file} .*LINE`));
  expect([project.read(file), project.has(HOOK)]).toEqual([text, file === HOOK]);
});

test('a hook that links to a script which this branch lacks stays a link', () => {
  const project = new HookedProject().write('.git/hooks/other', '');
  symlinkSync('../../scripts/pre-commit', project.path(HOOK));
  expect(markLine(project.cli('init', '--hooks').stdout)).toMatch(/add this to .*LINE/);
  expect(readlinkSync(project.path(HOOK))).toBe('../../scripts/pre-commit');
});

test('a hooks folder that other repositories share is not written to', () => {
  const [project, shared] = [new HookedProject(), newFolder()];
  project.git('config', 'core.hooksPath', shared);
  expect(markLine(project.cli('init', '--hooks').stdout)).toMatch(/other repositories share.*LINE/);
  expect(readdirSync(shared)).toEqual([]);
});

test('init and uninstall work where hooks are switched off by core.hooksPath=/dev/null', () => {
  const project = new HookedProject();
  project.git('config', 'core.hooksPath', '/dev/null');
  expect(markLine(project.cli('init', '--hooks').stdout)).toMatch(/add this to .*LINE/);
  expect(project.cli('uninstall')).toMatchObject({ status: 0, stderr: '' });
});

test('it says so where git does not run husky yet', () => {
  const [off, on] = [new HookedProject(), new HookedProject()];
  on.git('config', 'core.hooksPath', '.husky');
  const initOf = (project: HookedProject): string =>
    project.depend('husky', '8').cli('init', '--hooks').stdout;
  expect(initOf(off)).toContain('git does not run husky in this clone');
  expect(initOf(on)).not.toContain('git does not run');
});

test("a disk that fills up leaves the user's own git hook whole, and all else as it was", () => {
  const script = `#!/bin/sh\n${'true\n'.repeat(4000)}`;
  const project = new HookedProject().write(HOOK, script, 0o755).commitAll();
  const before = readdirSync(project.path('.git/hooks'));
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 8; exec "$0" init --hooks', CLI];
  expect(project.run('sh', limited)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${HOOK}: it cannot be written`),
  });
  expect([project.read(HOOK), readdirSync(project.path('.git/hooks')), project.status()]).toEqual([
    script,
    before,
    '',
  ]);
});

test('the pre-commit framework is given the entry for its list of repositories', () => {
  const { stdout } = new HookedProject()
    .write('.pre-commit-config.yaml', 'repos: []\n')
    .cli('init', '--hooks');
  expect(parse(/before each commit: (.*)/.exec(stdout)?.[1] ?? '')).toMatchObject([
    { rev: 'v1', hooks: [{ id: 'rhachet-hooks' }] },
  ]);
});
