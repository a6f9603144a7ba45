import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { BrainHooksAdapter, Role } from '../../src/index';
import {
  declare,
  expectError,
  group,
  MECHANIC,
  owned,
  placesOf,
  projectWith,
  reportOf,
} from '../harness/claudeSettings';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { library } from './library';

const registry = { slug: 'acme' };
const roleOf = (slug: string, onBrain: object): Role => ({ slug, hooks: { onBrain } });
const NOTEPAD = '.notepad/hooks.json';

const withSupplier = (project: TestProject, name = 'rhachet-brains-notepad'): TestProject => {
  cpSync(join(PRODUCT, 'examples/supplier'), project.path(`node_modules/${name}`), { recursive: true });
  return project.depend(name, '1.0.0');
};

/** in a process of its own, as jest cannot load an ES package through `require` */
const evaluate = (project: TestProject, expression: string): unknown => {
  const script = `const h = require(process.argv[1]), from = '.'; (async () => ${expression})().catch((e) => e.message).then((v) => console.log(JSON.stringify(v)))`;
  return JSON.parse(project.run(process.execPath, ['-e', script, PRODUCT]).stdout);
};

test('check and sync give their plan', async () => {
  const { dir: cwd } = projectWith({ onStop: [declare('./a')] });
  const plan = {
    findings: [{ kind: 'missing' }],
    changes: [{ path: SETTINGS, after: expect.stringContaining('./a') }],
  };
  expect(await library.checkHooks({ cwd })).toMatchObject(plan);
  expect(await library.syncHooks({ cwd })).toMatchObject(plan);
  expect((await library.checkHooks({ cwd })).findings).toEqual([]);
  expect(await library.checkHooks({ cwd, roles: ['nope'] }).catch(library.isDoubtError)).toBe(true);
  await expect(library.checkHooks({ cwd, brains: 'claude' as never })).rejects.toThrow(
    '"brains" must be a list',
  );
});

test("a role's sync touches that author's hooks only", async () => {
  const other = owned('./theirs', { author: 'repo=acme/role=other' });
  const project = projectWith({}, { Stop: [group('*', owned('./old'), other)] });
  const adapter = library.getBrainHooks({
    slug: 'anthropic/claude/code',
    repoPath: project.dir,
  }) as BrainHooksAdapter;
  await library.syncRoleHooksIntoBrainRepl({
    role: roleOf('mechanic', { onTool: [declare('./a', 'Bash'), declare('./a', 'Read')] }),
    registry,
    adapter,
  });
  expect(placesOf(project)).toEqual(['Stop * ./theirs', 'PreToolUse Bash ./a', 'PreToolUse Read ./a']);
});

test('one failing pair stops no other, and a brain with no adapter stops all', async () => {
  const project = new TestProject().write(SETTINGS, '{ broken').write('.opencode/keep', '');
  const roles = [roleOf('bad', { onStop: 1 }), roleOf('good', { onStop: [declare('./a')] })].map((role) => ({
    role,
    registry,
  }));
  expect(await library.detectBrainReplsInRepo({ from: project.dir })).toEqual(['claudecode', 'opencode']);
  await expect(
    library.applyRoleHooksToDetectedBrains({ roles, brains: ['opencode', 'nope'], from: project.dir }),
  ).rejects.toThrow('unknown agent "nope"');
  expect(project.has('.opencode/plugin')).toBe(false);

  const { applied, errors } = await library.applyRoleHooksToDetectedBrains({ roles, from: project.dir });
  expect(applied).toEqual([{ role: 'good', brain: 'opencode' }]);
  expect(errors.map(({ role, brain }) => `${role} ${brain}`)).toEqual([
    'bad claudecode',
    'bad opencode',
    'good claudecode',
  ]);
});

test('many roles at once end as they do one by one, and a broken one keeps its entries', async () => {
  const present = [owned('./old'), owned('./kept', { author: 'repo=acme/role=bad' })];
  const roles = [
    roleOf('mechanic', { onTool: [declare('./a', 'Bash')] }),
    roleOf('bad', { onStop: 1 }),
    roleOf('driver', { onTool: [declare('./b', 'Bash')], onBoot: [declare('./c')] }),
  ].map((role) => ({ role, registry }));
  const [atOnce, oneByOne] = [1, 2].map(() => projectWith({}, { Stop: [group('*', ...present)] })) as [
    TestProject,
    TestProject,
  ];
  const brains = ['claudecode', 'codex'];
  await library.applyRoleHooksToDetectedBrains({ roles, brains, from: atOnce.dir });
  for (const role of roles)
    await library.applyRoleHooksToDetectedBrains({ roles: [role], brains, from: oneByOne.dir });

  expect(placesOf(atOnce).sort()).toEqual([
    'PreToolUse Bash ./a',
    'PreToolUse Bash ./b',
    'SessionStart * ./c',
    'Stop * ./kept',
  ]);
  expect(placesOf(oneByOne).sort()).toEqual(placesOf(atOnce).sort());
  expect(atOnce.read('rhachet-hooks.lock.json')).toBe(oneByOne.read('rhachet-hooks.lock.json'));
});

describe('a supplier package', () => {
  const supplied = (): TestProject =>
    withSupplier(
      projectWith({ onStop: [declare('./a')], onTool: [declare('./b', 'Bash', 'after')] }),
    ).configure({ brains: ['notepad'] });

  test('is found for its brain, after the built-in ones, and must be the only one', () => {
    const project = supplied();
    const slugs =
      "Promise.all(['notepad', 'codex', 'nope'].map(async (slug) => (await h.getBrainHooksAdapterByConfigImplicit({ slug, from }))?.slug ?? null))";
    expect(evaluate(project, 'h.discoverBrainPackages({ from })')).toEqual(['rhachet-brains-notepad']);
    expect(evaluate(project, slugs)).toEqual(['notepad', 'codex', null]);
    expect(evaluate(withSupplier(project, 'rhachet-brains-twin'), slugs)).toContain(
      'rhachet-brains-notepad and rhachet-brains-twin',
    );
  });

  test('is checked by hook with nothing written, and synced through its DAO', () => {
    const theirs = { author: 'someone', event: 'onStop', command: './theirs', timeout: 'PT1S' };
    const project = supplied()
      .write(NOTEPAD, [theirs, { ...theirs, author: MECHANIC, command: './old' }])
      .commitAll();
    expect(reportOf(project).findings).toMatchObject([
      { kind: 'missing', command: './b' },
      { kind: 'missing' },
      { kind: 'stale', command: './old' },
    ]);
    expect(project.git('status', '--porcelain').stdout).toBe('');
    expect(project.cli('sync').status).toBe(0);
    expect(project.readJson(NOTEPAD)).toMatchObject([
      theirs,
      { command: './b', filter: { when: 'after' } },
      { command: './a', timeout: 'PT5S' },
    ]);
    expect(project.cli('check').status).toBe(0);
  });

  test('gets a timeout where none is declared, and no hook whose event or fields it would not know', () => {
    const onStop = [
      { command: './a' },
      { command: './b', async: true },
      { command: './c', except: ['notepad'] },
    ];
    const project = supplied().useMechanic({ onStop, onSessionEnd: [declare('./d')] });
    expect(project.cli('sync').status).toBe(0);
    expect(project.readJson(NOTEPAD)).toEqual([
      { author: MECHANIC, event: 'onStop', command: './a', timeout: 'PT600S' },
    ]);
    expect(project.cli('check').status).toBe(0);
    expect(project.cli('list').stdout).toContain('cannot run: ./b, ./d');
  });

  test('that stores a hook wrongly, or throws, is named', () => {
    const project = supplied();
    const source = 'node_modules/rhachet-brains-notepad/index.js';
    project.write(
      source,
      project.read(source).replace('without(hook), hook]', 'without(hook), { ...hook, filter: undefined }]'),
    );
    expect(project.cli('sync')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did not store `./b` as it is declared'),
    });
    expectError(project.write(source, 'throw new Error("boom")'), [
      'rhachet-brains-notepad failed on the agent "notepad": boom',
    ]);
  });
});
