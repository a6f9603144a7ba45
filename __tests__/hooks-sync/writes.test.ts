import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { declare, expectError, placesOf, projectWith } from '../harness/claudeSettings';
import { CLEAN_ENV, CLI, SETTINGS, TestProject } from '../harness/TestProject';

const STOP = { onStop: [declare('./a')] };

/** runs sync with one of its file calls replaced, which is how a fault is made to strike at an exact moment */
const syncWith = (project: TestProject, patch: string) =>
  project
    .write('node_modules/patch.cjs', `const fs = require('fs'); ${patch}`)
    .run(process.execPath, ['-r', './node_modules/patch.cjs', CLI, 'sync']);

test('a write keeps the mode', () => {
  const project = projectWith(STOP);
  chmodSync(project.path(SETTINGS), 0o662);
  project.cli('sync');
  expect(placesOf(project)).toEqual(['Stop * ./a']);
  expect(statSync(project.path(SETTINGS)).mode & 0o777).toBe(0o662);
});

test.each(['{}', null])(
  'a symlink that stays in the repository is written through (target: %s)',
  (target) => {
    const project = projectWith(STOP).remove(SETTINGS);
    if (target) project.write('config/claude.json', target);
    symlinkSync('../config/claude.json', project.path(SETTINGS));
    expect(project.cli('sync', '--brains', 'claude').status).toBe(0);
    expect(lstatSync(project.path(SETTINGS)).isSymbolicLink()).toBe(true);
    expect(project.read('config/claude.json')).toContain('./a');
  },
);

test.each([SETTINGS, '.claude'])('a symlink at %s that leaves the repository is refused', (link) => {
  const outside = new TestProject().write(SETTINGS, '{"secret":1}');
  const project = projectWith(STOP).remove(link);
  symlinkSync(outside.path(link), project.path(link));
  expectError(project, ['leads outside the repository']);
  expect(outside.read(SETTINGS)).toBe('{"secret":1}');
});

test('a folder that links outside gets no new file', () => {
  const outside = new TestProject();
  const project = projectWith(STOP).remove('.claude');
  symlinkSync(outside.dir, project.path('.claude'));
  expect(project.cli('sync', '--brains', 'claude').status).toBe(2);
  expect(outside.has('settings.json')).toBe(false);
});

test('one read-only file stops the writing of all', () => {
  const project = projectWith(STOP)
    .installProduct()
    .configure({ brains: ['claude', 'opencode', 'codex'] })
    .write('.codex/hooks.json', {}, 0o444)
    .commitAll();
  expect(project.cli('sync')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('.codex/hooks.json: the file is read-only'),
  });
  expect(project.has('.opencode')).toBe(false);
  expect(project.git('status', '--porcelain').stdout).toBe('');
});

test('a disk that fills up leaves the file whole, and no draft', () => {
  const project = projectWith({ onStop: [declare('x'.repeat(20_000))] }).commitAll();
  // a limit on file size fails a write half-way, as a full disk does
  const { status, stderr } = project.run('sh', [
    '-c',
    'trap "" XFSZ; ulimit -f 8; exec "$@"',
    'sh',
    process.execPath,
    CLI,
    'sync',
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${SETTINGS}: it cannot be written`)]);
  expect(project.git('status', '--porcelain').stdout).toBe('');
});

test('a kill in mid-write leaves the file whole, and the next sync clears the draft', () => {
  const project = projectWith(STOP);
  const before = project.read(SETTINGS);
  syncWith(
    project,
    `const rename = fs.renameSync; fs.renameSync = (a, b) => b.endsWith('settings.json') ? process.kill(process.pid, 'SIGKILL') : rename(a, b);`,
  );
  expect([project.read(SETTINGS), readdirSync(project.path('.claude')).length]).toEqual([before, 2]);
  expect(project.cli('sync').status).toBe(0);
  expect(readdirSync(project.path('.claude'))).toEqual(['settings.json']);
});

test('an edit that lands during a sync is not overwritten', () => {
  const project = projectWith(STOP);
  const { stderr } = syncWith(project, `fs.chmodSync = () => fs.writeFileSync('${SETTINGS}', '{"mine":1}');`);
  expect(stderr).toContain('changed while it was being synced');
  expect(project.read(SETTINGS)).toBe('{"mine":1}');
});

test('syncs that run at once all succeed, and end in sync', async () => {
  const project = projectWith(STOP)
    .installProduct()
    .configure({ brains: ['claude', 'codex', 'cline'] });
  const runs = Array.from({ length: 6 }, () =>
    once(spawn(process.execPath, [CLI, 'sync'], { cwd: project.dir, env: CLEAN_ENV }), 'exit'),
  );
  expect((await Promise.all(runs)).map(([code]) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(project.cli('check').status).toBe(0);
  expect(project.git('status', '--porcelain', '-uall').stdout).not.toContain('.tmp');
});

test('a folder in place of the file is named', () => {
  const project = projectWith(STOP).remove(SETTINGS);
  mkdirSync(project.path(SETTINGS));
  expect(project.cli('sync', '--brains', 'claude')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(SETTINGS),
  });
});
