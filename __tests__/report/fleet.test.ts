import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listLiveParts, render } from '../action/harness/markdown';
import { Repo } from '../action/harness/Repo';
import { type Json, newFolder, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';

const reportOf = (repository: string, fields: object = {}): object => ({
  repository,
  status: 'in-sync',
  findings: [],
  ...fields,
});

const rowsOf = (project: TestProject, ...paths: string[]): Json[] =>
  JSON.parse(project.cli('report', '--json', ...paths).stdout).repositories;

test("the Action's reports make one table, with a row for each run that could not check", async () => {
  const [repo, fleet] = [await Repo.create(), new TestProject()];
  const as = (name: string): Record<string, string> => ({
    repository: `acme/${name}`,
    'report-file': fleet.path(`reports/${name}.json`),
  });
  await repo.run({ inputs: as('clean') });
  await repo.run({ inputs: { ...as('typo'), mode: 'fixx' } });
  await repo.run({
    inputs: as('plain'),
    workspace: new TestProject().remove('package.json').commitAll().dir,
  });
  await repo.run({ inputs: as('empty'), workspace: new TestProject().dir });
  const workspace = repo.checkOut();
  rmSync(join(workspace, 'node_modules'), { recursive: true });
  await repo.run({ inputs: as('uninstalled'), workspace });
  await repo
    .upgrade()
    .push()
    .fix({ inputs: as('app') });

  const paths = ['reports', 'acme/died.json'];
  const { status, stdout } = fleet.cli('report', ...paths);
  expect(status).toBe(1);
  expect(stdout.replace(repo.hub.url, 'https://server')).toMatchSnapshot();
  expect(rowsOf(fleet, ...paths).find((row) => row.status === 'drift')).toEqual({
    repository: 'acme/app',
    folder: '.',
    commit: repo.hub.tipOf('main'),
    status: 'drift',
    drift: { missing: 1 },
    broken: [],
    tally: { broken: 0, suspect: 0, notJudged: 0, isLowerBound: false },
    coverage: { brains: ['claudecode'], bound: 2, disabled: 0, handWritten: 0, runtimeVersion: null },
    rolePackages: [{ name: 'rhachet-roles-acme', version: '1.1.0' }],
    pullRequestUrl: repo.hub.pulls[0]?.html_url,
    error: null,
  });
});

test('a report that cannot be written is a warning, and leaves the verdict alone', async () => {
  const step = await (await Repo.create()).run({ inputs: { 'report-file': newFolder() } });
  expect(step).toMatchObject({ status: 0, commands: [{ name: 'warning' }] });
});

test('`check --json` and `sync --json` serve as reports, named by their files, as Windows saves them too', () => {
  const project = new TestProject().useMechanic({ onBoot: [{ command: 'true', timeout: 'PT5S' }] });
  for (const command of ['check', 'sync']) {
    const { stdout } = project.cli(command, '--json', '--brains', 'claudecode');
    project.write(`${command}.json`, `\uFEFF${stdout.replaceAll('\n', '\r\n')}`);
  }
  expect(rowsOf(project, 'sync.json', 'check.json')).toMatchObject([
    { repository: 'check', status: 'drift' },
    { repository: 'sync', status: 'in-sync' },
  ]);
});

test('the table shows the agents, the hooks bound, disabled and hand-written, and the runtime', () => {
  const { version } = JSON.parse(readFileSync(join(PRODUCT, 'package.json'), 'utf8'));
  const onBoot = ['echo a', 'echo b', 'echo c'].map((command) => ({ command, timeout: 'PT5S' }));
  const project = new TestProject()
    .useMechanic({ onBoot })
    .write(SETTINGS, { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } });
  // The patterns overlap, and a hook that two of them match counts once.
  for (const [name, disable] of Object.entries({ some: ['echo a', '* a'], total: ['*'] })) {
    project.configure({ roles: ['mechanic'], brains: ['claudecode', 'codex'], disable });
    project.write(`reports/${name}.json`, project.cli('sync', '--json').stdout);
  }
  // Version 0.2.0 wrote only these fields.
  const roles = [{ source: { kind: 'builtin' }, hooks: 4 }];
  project.write('reports/older.json', reportOf('older', { brains: ['opencode'], roles }));

  const { status, stdout } = project.cli('report', '--cwd', 'reports', '.');
  expect([status, ...stdout.trimEnd().split('\n')]).toEqual([
    0,
    'Of 3: 1 switched off, 2 in sync.',
    '',
    '| Repository | Status | Details | Agents | Bound | Disabled | Hand-written | Runtime | Role packages |',
    expect.any(String),
    `| \`total\` | switched off |  | claudecode, codex | 0 | 3 | 1 | \`${version}\` | \`rhachet-roles-acme@1.0.0\` |`,
    '| `older` | in sync |  | opencode | 4 | ? | ? | ? |  |',
    `| \`some\` | in sync |  | claudecode, codex | 2 | 1 | 1 | \`${version}\` | \`rhachet-roles-acme@1.0.0\` |`,
  ]);
});

describe('the exit code', () => {
  const project = new TestProject()
    .write('clean', reportOf('a/clean'))
    .write('broken', reportOf('a/broken', { findings: [{ kind: 'broken' }] }))
    .write('plain', { status: 'error', errorCode: 'nothing-to-check', error: { message: 'no hooks' } })
    .write('cut', '{"status": "in-sy')
    .write('other', { status: 'ok' });
  test.each([
    ['clean plain', 0],
    ['clean broken absent', 1],
    ['clean absent', 2],
    ['clean cut', 2],
    ['clean other', 2],
    ['plain', 2],
    ['.git', 2],
  ])('of `report %s` is %i', (paths, code) => {
    expect(project.cli('report', ...paths.split(' ')).status).toBe(code);
  });
});

test('names, findings, errors and addresses stay text in the table', () => {
  const nasty = '@octocat #1 <img src=x> [a](http://example.test) a | b \\| ``` \n| x |\r\u202e';
  const findings = ['broken', nasty].map((kind) => ({ kind, command: nasty, problem: nasty }));
  const roles = [{ source: { name: nasty, version: nasty } }];
  const pullRequestUrl = `http://example.test/) ${nasty}`;
  const project = new TestProject()
    .write(
      'a.json',
      reportOf(nasty, {
        folder: nasty,
        findings,
        roles,
        pullRequestUrl,
        brains: [nasty],
        runtimeVersion: nasty,
      }),
    )
    .write('b.json', { status: 'error', error: { message: nasty, file: nasty } });
  const { stdout } = project.cli('report', 'a.json', 'b.json', nasty);
  expect(stdout).not.toMatch(/[\r\u202e]/);
  expect(listLiveParts(stdout)).toEqual([]);
  expect(render(stdout).match(/<tr>/g)).toHaveLength(4);
});
