import { declare } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import type { Json, TestProject } from '../harness/TestProject';

const FILE = '.codex/hooks.json';
const MINE = { type: 'command', command: 'echo mine' };
const BOOT = { onBoot: [declare('true')] };
const BOTH = { ...BOOT, onTool: [declare('echo guard', 'Bash')] };

const withMine = (add: (groups: Json[]) => void): TestProject =>
  bindProject({ brain: 'codex', onBrain: BOTH }).editJson(FILE, ({ hooks }) => add(hooks.PreToolUse));

/** Gives the group and the index by which Codex knows the user's own hook. */
const placeOfMine = (project: TestProject): number[] =>
  project
    .readJson(FILE)
    .hooks.PreToolUse.flatMap(({ hooks = [] }: Json, group: number) =>
      hooks.flatMap(({ command }: Json, index: number) => (command === MINE.command ? [group, index] : [])),
    );

const LAYOUTS: Record<string, (groups: Json[]) => void> = {
  'in a later group': (groups) => groups.push({ hooks: [MINE] }),
  'in our group': (groups) => groups[0].hooks.push(MINE),
};

const WRITES: Record<string, (project: TestProject) => unknown> = {
  'a role upgrade': (project) => project.installRoles('acme', { mechanic: BOOT }).cli('sync'),
  disable: (project) => project.configure({ disable: ['echo guard'] }).cli('sync'),
  '--prune': (project) => project.configure({ brains: ['claudecode'] }).cli('sync', '--prune'),
};

describe.each(Object.entries(LAYOUTS))("a user's own Codex hook %s", (_, add) => {
  test.each(Object.entries(WRITES))('keeps its place through %s', (_, write) => {
    const project = withMine(add);
    const place = placeOfMine(project);
    write(project);
    expect(project.read(FILE)).not.toContain('codex PreToolUse');
    expect(placeOfMine(project)).toEqual(place);
    expect(project.cli('check')).toMatchObject({ status: 0, output: expect.not.stringContaining(FILE) });
  });

  test('is named by uninstall, which leaves nothing of ours', () => {
    const project = withMine(add);
    expect(project.cli('uninstall').output).toMatch(/PreToolUse hook `echo mine`.*approves it again/);
    expect(project.readJson(FILE)).toEqual({ hooks: { PreToolUse: [{ hooks: [MINE] }] } });
  });
});

test.each<[string, (groups: Json[]) => void]>([
  ['a copy', (groups) => groups.push(groups[0], { hooks: [MINE] })],
  ['an entry outside any group', (groups) => groups.splice(0, 1, groups[0].hooks[0], { hooks: [MINE] })],
  ['an entry under a matcher', (groups) => Object.assign(groups[0], { matcher: 'Edit' }).hooks.push(MINE)],
])('the repair of %s moves no other hook', (_, add) => {
  const project = withMine(add);
  const place = placeOfMine(project);
  project.cli('sync');
  expect([placeOfMine(project), project.cli('check').status]).toEqual([place, 0]);
});

test('an entry that comes back gets its old place, and so its approval', () => {
  const project = withMine((groups) => groups.push({ hooks: [MINE] }));
  const before = project.readJson(FILE);
  for (const mechanic of [BOOT, BOTH]) project.installRoles('acme', { mechanic }).cli('sync');
  expect(project.readJson(FILE)).toEqual(before);
});

test('no placeholder is left, and uninstall names nothing, where the other hook comes first', () => {
  const project = withMine((groups) => groups.unshift({ hooks: [MINE] }));
  project.installRoles('acme', { mechanic: BOOT }).cli('sync');
  expect(project.readJson(FILE).hooks.PreToolUse).toEqual([{ hooks: [MINE] }]);
  expect(project.cli('uninstall').output).not.toContain('approves');
});

test("the checkpoint's entry comes after the user's own hook on prompts", () => {
  const project = withMine(() => undefined).editJson(FILE, ({ hooks }) => {
    hooks.UserPromptSubmit = [{ hooks: [MINE] }];
  });
  project.configure({ roles: ['mechanic', 'guard'] }).sync();
  expect(project.readJson(FILE).hooks.UserPromptSubmit).toEqual([
    { hooks: [MINE] },
    { hooks: [expect.objectContaining({ command: expect.stringContaining('codex UserPromptSubmit') })] },
  ]);
});
