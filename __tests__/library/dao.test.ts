import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { getUniqueIdentifier } from 'domain-objects';
import type { BrainHook, BrainHooksAdapter, BrainHooksDao } from '../../src/index';
import {
  declare,
  group,
  MECHANIC,
  owned,
  placesOf,
  projectWith,
  syncedProject,
} from '../harness/claudeSettings';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { library } from './library';

const HOOK: BrainHook = {
  author: MECHANIC,
  event: 'onTool',
  command: './a "b"',
  timeout: 'PT5S',
  filter: { what: 'Bash', when: 'after' },
};
const daoOf = (project: TestProject, slug: string): BrainHooksDao =>
  library.getBrainHooks({ slug, repoPath: project.dir })?.dao as BrainHooksDao;

describe.each(library.registry.list().map(({ id }) => id))('the DAO of %s', (slug) => {
  test('finds, keeps, updates and deletes, each idempotently, and check agrees with it', async () => {
    const project = new TestProject()
      .useMechanic({ onTool: [declare(HOOK.command, 'Bash', 'after')] })
      .installProduct();
    const { get, set, del } = daoOf(project, slug);
    const unique = { by: { unique: HOOK } };
    expect(await get.one(unique)).toBeNull();

    const slow = { ...HOOK, timeout: 'PT90S' };
    expect(await set.findsert({ hook: slow })).toEqual(slow);
    expect(await set.findsert({ hook: HOOK })).toEqual(slow);
    for (const _time of [1, 2]) expect(await set.upsert({ hook: HOOK })).toEqual(HOOK);
    expect(await get.all()).toEqual([HOOK]);
    expect(project.cli('check').status).toBe(0);
    expect(
      await Promise.all(
        [{ author: 'x' }, { event: 'onStop' as const }, { command: HOOK.command }].map((by) =>
          get.all({ by }),
        ),
      ),
    ).toEqual([[], [], [HOOK]]);

    for (const _time of [1, 2]) await del(unique);
    expect(await get.all()).toEqual([]);
  });
});

test('calls at once, in one process and in several, lose nothing', async () => {
  const project = new TestProject();
  const script = `const { dao } = require(process.argv[1]).getBrainHooks({ brain: 'claude-code' });
    for (let n = 0; n < 10; n++) dao.set.upsert({ hook: { ...${JSON.stringify(HOOK)}, command: process.pid + '-' + n } });`;
  await Promise.all(
    [1, 2, 3, 4].map(() =>
      once(spawn(process.execPath, ['-e', script, PRODUCT], { cwd: project.dir }), 'exit'),
    ),
  );
  expect(new Set(placesOf(project)).size).toBe(40);
});

test('a call touches its own hook only; one command under two filters is one identity', async () => {
  const other = group('PostCompact', owned('./misplaced', { timeout: undefined }));
  const project = projectWith(
    {},
    { SessionStart: [other], PreToolUse: [group('Bash', owned('./a')), group('Read', owned('./a'))] },
  );
  const { get, set } = daoOf(project, 'claude');
  const hook = { ...HOOK, command: './a', filter: { what: 'Write' } };
  expect((await get.one({ by: { unique: hook } }))?.filter).toEqual({ what: 'Bash' });
  await set.upsert({ hook });
  expect(project.readJson(SETTINGS).hooks).toEqual({
    SessionStart: [other],
    PreToolUse: [group('Write', owned('./a'))],
  });
});

test('commands come back as declared, though Copilot makes them carry a prefix', async () => {
  const project = new TestProject();
  for (const slug of ['claude', 'copilot']) await daoOf(project, slug).set.upsert({ hook: HOOK });
  expect(project.read(SETTINGS)).toContain('COPILOT_CLI');
  expect(await daoOf(project, 'claude').get.all()).toEqual([HOOK]);
});

test.each([
  [{ timeout: 'soon' }, 'ISO 8601'],
  [{ event: 'onNap' }, 'must be one of onBoot'],
  [{ author: 'me' }, 'must have the form repo='],
])('a hook with %j is refused, and nothing is written', async (flaw, message) => {
  const project = new TestProject();
  await expect(
    daoOf(project, 'claude').set.upsert({ hook: { ...HOOK, ...flaw } as BrainHook }),
  ).rejects.toThrow(message);
  expect(project.has('.claude')).toBe(false);
});

test('under failMode closed, a guard that it stores blocks when it fails', async () => {
  const project = new TestProject().configure({ failMode: 'closed' });
  await daoOf(project, 'claude').set.upsert({ hook: { ...HOOK, filter: { what: 'Bash' } } });
  expect(project.readJson(SETTINGS).hooks.PreToolUse[0].hooks).toMatchObject([{ onFailure: 'block' }]);
});

test('its hooks are instances of the exported class', async () => {
  const { get, set } = daoOf(new TestProject(), 'claude');
  const hooks = [
    await set.upsert({ hook: HOOK }),
    await get.one({ by: { unique: HOOK } }),
    ...(await get.all()),
  ];
  expect(hooks.map((hook) => hook instanceof library.BrainHook)).toEqual([true, true, true]);
  expect(hooks[0]?.filter).toBeInstanceOf(library.BrainHookFilter);
});

describe.each(['claudecode', 'codex'])('the newer events and fields, in %s', (slug) => {
  test('are stored, found and deleted', async () => {
    const { get, set, del } = daoOf(new TestProject(), slug);
    const base = { author: MECHANIC, command: 'echo', timeout: 'PT5S' };
    const hooks: BrainHook[] = [
      { ...base, event: 'onPermissionRequest', filter: { what: 'Bash' }, if: 'Bash(git *)', args: ['a'] },
      { ...base, event: 'onPreCompact' },
    ];
    for (const hook of [...hooks, ...hooks]) await set.upsert({ hook });
    expect(await get.all({ by: { author: MECHANIC } })).toMatchObject([hooks[0], base]);
    for (const unique of hooks) await del({ by: { unique } });
    expect(await get.all()).toEqual([]);
  });
});

test("rhachet's pass through this DAO neither loses nor doubles them", async () => {
  const onTool = ['a', 'b'].map((name) => ({ ...declare('echo', 'Bash'), args: [name] }));
  const onStop = [{ ...declare('echo stop'), onFailure: 'block' }];
  const project = syncedProject({ onTool, onStop, onSubagentStop: [declare('echo done')] });
  const committed = project.read(SETTINGS);
  const { dao } = library.getBrainHooks({ brain: 'claude-code', repoPath: project.dir }) as BrainHooksAdapter;

  // it knows four lists and three fields, upserts what they declare, and deletes the role's other hooks
  const known = { author: MECHANIC, timeout: 'PT5S' };
  const declared: BrainHook[] = [
    ...onTool.map(
      (): BrainHook => ({ ...known, event: 'onTool', command: 'echo', filter: { what: 'Bash' } }),
    ),
    { ...known, event: 'onStop', command: 'echo stop' },
  ];
  const found = await dao.get.all({ by: { author: MECHANIC } });
  for (const hook of declared) await dao.set.upsert({ hook });
  for (const unique of found)
    if (!declared.some(({ event, command }) => event === unique.event && command === unique.command))
      await dao.del({ by: { unique } });
  expect(project.read(SETTINGS)).toBe(committed);
});

test('the domain objects are those of domain-objects', () => {
  const hook = new library.BrainHook(HOOK);
  expect({ ...getUniqueIdentifier(hook) }).toEqual({
    author: MECHANIC,
    event: 'onTool',
    command: HOOK.command,
  });
  expect([hook.constructor.name, hook.filter?.constructor.name]).toEqual(['BrainHook', 'BrainHookFilter']);
  const hooks = new library.RoleHooks({
    onBrain: { onBoot: [{ command: 'x', timeout: { seconds: 5 } }] },
    onDispatch: { onInvokeAskInput: [(input) => input] },
  });
  expect(hooks.onBrain?.onBoot?.[0]).toBeInstanceOf(library.RoleHookOnBrain);
});

test('no hook is stored in a file that its agent discards, but one can be taken out of it', async () => {
  const project = new TestProject();
  const { set, del, get } = daoOf(project, 'codex');
  await set.upsert({ hook: HOOK });
  project.editJson('.codex/hooks.json', (config) => Object.assign(config, { stray: true }));
  await expect(set.upsert({ hook: { ...HOOK, command: 'true' } })).rejects.toThrow('stray');
  expect(await get.all()).toEqual([HOOK]);
  await del({ by: { unique: HOOK } });
  expect(await get.all()).toEqual([]);
});
