import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS } from '../harness/TestProject';
import { bootHooks, Repo } from './harness/Repo';
import type { Command, Step } from './harness/runAction';

const errorsOf = ({ commands }: Step): Command[] => commands.filter(({ name }) => name === 'error');

describe('mode check', () => {
  test('passes a commit that is in sync, with no token and no request', async () => {
    const repo = await Repo.create();
    const step = await repo.run({ inputs: { token: '' } });
    expect(step).toMatchObject({
      status: 0,
      commands: [],
      outputs: { drift: 'false', 'changed-files': '[]', operation: 'none' },
    });
    expect(step.summary).toContain('1 hook of 1 role, in claudecode');
    expect(repo.hub.requests).toEqual([]);
  });

  test('fails on drift, with the line at fault, the diff, the command and the outputs', async () => {
    const repo = await Repo.create();
    const step = await repo.upgrade(bootHooks('./new')).push().run();
    expect(step).toMatchObject({ status: 1, outputs: { drift: 'true', 'changed-files': `["${SETTINGS}"]` } });
    const stale = errorsOf(step).find(({ properties }) => properties.title === 'Hook drift: stale');
    expect(stale?.properties.file).toBe(SETTINGS);
    const lines = repo.dev.read(SETTINGS).split('\n');
    expect(
      lines
        .slice(Number(stale?.properties.line) - 1)
        .slice(0, 3)
        .join(),
    ).toContain('./old');
    expect(step.log).toMatch(/^\+ +"command": "\.\/new",$/m);
    expect(step.verdict).toContain('npx --allow-git=root github:ehmpathy/rhachet-hooks-action sync');
    expect(step.summary).toMatchSnapshot();
    expect(repo.hub.requests).toEqual([]);
  });

  test('judges the commit, though an install script has repaired the folder', async () => {
    const repo = await Repo.drifted();
    const workspace = repo.checkOut();
    expect(repo.dev.cli('sync', '--cwd', workspace).stdout).toContain('fixed');
    repo.dev.git('-C', workspace, 'add', '-A');
    expect(await repo.run({ workspace })).toMatchObject({ status: 1, outputs: { drift: 'true' } });
  });

  test('takes roles, brains and prune, and repeats them in the command', async () => {
    const repo = await Repo.create();
    repo.dev.write('team.role.json', { slug: 'team', hooks: { onBrain: bootHooks('./team') } });
    const inputs = { roles: 'mechanic\n./team.role.json', brains: 'claude', prune: 'True' };
    const step = await repo.push().run({ inputs });
    expect(step.summary).toContain('./team`');
    expect(step.verdict).toContain('sync --roles mechanic,./team.role.json --brains claude --prune');
  });

  test('gives paths from the repository for a project in a subfolder', async () => {
    const repo = await Repo.create();
    repo.dev
      .write('apps/web/package.json', repo.dev.read('package.json'))
      .write(`apps/web/${SETTINGS}`, '{}');
    const step = await repo.push().run({ inputs: { 'working-directory': './apps/web/' } });
    expect(errorsOf(step)[0]?.properties.file).toBe(`apps/web/${SETTINGS}`);
    expect(step.outputs['changed-files']).toBe(`["apps/web/${SETTINGS}"]`);
    expect(step.verdict).toContain('sync --cwd apps/web');
  });

  test('annotates the target of a config that is a link', async () => {
    const repo = await Repo.drifted((dev) => {
      dev.remove(SETTINGS).write('shared/claude.json', '{}\n');
      symlinkSync('../shared/claude.json', dev.path(SETTINGS));
    });
    expect(errorsOf(await repo.run())[0]?.properties.file).toBe('shared/claude.json');
  });

  test("stays within GitHub's ten errors and its size of a summary, and says what it leaves out", async () => {
    const repo = await Repo.create();
    const commands = Array.from({ length: 200 }, (_, index) => `./hook${index} ${'語'.repeat(150)}`);
    const roles = Object.fromEntries(
      Array.from({ length: 15 }, (_, index) => [`r${index}`, bootHooks(...commands)]),
    );
    repo.dev.installRoles('acme', roles).configure({ roles: Object.keys(roles) });
    const step = await repo.push().run();
    expect(errorsOf(step)).toHaveLength(10);
    expect(step.verdict).toContain('the hooks have drifted');
    expect(Buffer.byteLength(step.summary)).toBeLessThan(2 ** 20);
    expect(step.summary).toMatch(/more findings, not shown here[\s\S]*The diff is cut short here/);
  });

  test('reads a checkout that belongs to another user, as in a container job', async () => {
    const repo = await Repo.create();
    expect(await repo.run({ env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } })).toMatchObject({ status: 0 });
  });
});

describe('an error fails the step, and says nothing of drift', () => {
  test('a broken config is annotated at its line, with the fix and no stack trace', async () => {
    const repo = await Repo.create();
    repo.dev.write('web/package.json', repo.dev.read('package.json'));
    repo.dev.write(
      `web/${SETTINGS}`,
      '{\n<<<<<<< ours\n"model": "a"\n=======\n"model": "b"\n>>>>>>> theirs\n}\n',
    );
    const step = await repo.push().run({ inputs: { 'working-directory': 'web' } });
    expect(step.status).toBe(1);
    expect(step.outputs).toEqual({});
    expect(step.commands).toMatchObject([
      { name: 'error', properties: { file: `web/${SETTINGS}`, line: '2' } },
    ]);
    expect(step.verdict).toMatch(/conflict.*\nto fix it: /);
    expect(step.summary).toContain('could not be checked');
    expect(step.log).not.toMatch(/^\s+at /m);
  });

  test.each([
    ['node_modules', /not installed\nto fix it: run `npm install`/],
    ['.git', /no git repository.*\nto fix it: run actions\/checkout first/],
  ])('a workspace with no %s', async (name, verdict) => {
    const repo = await Repo.create();
    const workspace = repo.checkOut();
    rmSync(join(workspace, name), { recursive: true });
    expect(await repo.run({ workspace })).toMatchObject({
      status: 1,
      verdict: expect.stringMatching(verdict),
    });
  });

  test('a bad input is named', async () => {
    const repo = await Repo.create();
    const workspace = repo.checkOut();
    const bad = { mode: 'fixx', prune: 'yes', comment: '1', branch: 'a..b', base: '-x', repository: 'app' };
    for (const [name, value] of Object.entries(bad))
      expect(await repo.run({ workspace, inputs: { [name]: value } })).toMatchObject({
        status: 1,
        verdict: expect.stringContaining(`the input "${name}" is "${value}"`),
      });
    const step = await repo.run({ workspace, inputs: { 'working-directory': 'nope' } });
    expect(step.verdict).toMatch(/there is no folder .*nope/);
  });
});
