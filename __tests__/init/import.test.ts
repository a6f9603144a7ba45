import { callHook, shellCall } from '../support/callHook';
import { declare, group, kindsOf, placesOf, projectWith } from '../support/claudeSettings';
import { SETTINGS, TestProject } from '../support/TestProject';

const command = (text: string, more: object = {}): object => ({ type: 'command', command: text, ...more });

const HOOKS = {
  SessionStart: [
    { hooks: [command('./boot')] },
    group('compact', command('./again')),
    group('startup', command('./first')),
  ],
  PreToolUse: [
    group(
      'Bash',
      command('echo no >&2; exit 2', { timeout: 1.5, statusMessage: 'guarding' }),
      command('./git', { if: 'Bash(git *)' }),
    ),
  ],
  PostToolUse: [
    group('Write|Edit', command('"$CLAUDE_PROJECT_DIR"/lint'), command('./slow', { async: true })),
    group('(', command('./never')),
  ],
  Stop: [
    {
      hooks: [
        { type: 'prompt', prompt: 'Done?' },
        command('./tests'),
        command('./theirs', { author: 'a-tool' }),
      ],
    },
  ],
  SessionEnd: [{ hooks: [command('./bye')] }],
};

test('hand-written commands move into a role file, each entry stays where it fires, and the rest is listed', () => {
  const project = new TestProject().write(SETTINGS, { hooks: HOOKS });
  const before = placesOf(project);
  expect(project.cli('import').stdout).toMatchSnapshot();
  expect(project.readJson('team.role.json')).toEqual({
    slug: 'team',
    hooks: {
      onBrain: {
        onBoot: [
          { command: './boot', timeout: 'PT600S' },
          { command: './again', timeout: 'PT600S', filter: { what: 'PostCompact' } },
        ],
        onTool: [
          { command: 'echo no >&2; exit 2', timeout: 'PT1.5S', filter: { what: 'Bash' } },
          {
            command: '"$CLAUDE_PROJECT_DIR"/lint',
            timeout: 'PT600S',
            filter: { what: 'Write|Edit', when: 'after' },
          },
        ],
        onStop: [{ command: './tests', timeout: 'PT600S' }],
      },
    },
  });
  expect(placesOf(project)).toEqual(before);
  expect(project.readJson(SETTINGS).hooks).toMatchObject(HOOKS);
  expect(kindsOf(project)).toEqual([]);

  expect(project.commitAll().cli('import').stdout).toContain('no hand-written hook to import');
  expect(project.git('status', '--porcelain').stdout).toBe('');
});

test('a second command gives them to another agent', () => {
  const project = new TestProject().installProduct().write(SETTINGS, { hooks: HOOKS });
  project.cli('import');
  project.cli('init', '--hooks', 'claudecode', 'codex');
  expect(callHook(project, { brain: 'codex', ...shellCall('ls') })).toMatchObject({
    status: 2,
    stderr: 'no\n',
  });
});

test("it adds to a role file that exists, and leaves other roles' drift alone", () => {
  const project = projectWith({ onStop: [declare('./drifted')] }, { Stop: [group('*', command('./new'))] });
  project
    .write('roles/ours.json', { slug: 'ours', hooks: { onBrain: { onStop: [declare('./old')] } } })
    .cli('import', '--to', 'roles/ours.json');
  expect(project.readJson('package.json')['rhachet-hooks'].roles).toEqual(['mechanic', './roles/ours.json']);
  expect(placesOf(project)).toEqual(['Stop * ./new', 'Stop * ./old']);
});

test('--dry-run writes nothing, and a project with no package.json gets rhachet-hooks.json', () => {
  const project = new TestProject().remove('package.json').write(SETTINGS, { hooks: HOOKS }).commitAll();
  expect(JSON.parse(project.cli('import', '--dry-run', '--json').stdout)).toMatchObject({
    imported: 5,
    changedFiles: ['team.role.json', 'rhachet-hooks.json', SETTINGS],
  });
  expect(project.git('status', '--porcelain').stdout).toBe('');
  project.cli('import');
  expect(project.has('package.json')).toBe(false);
  expect(project.readJson('rhachet-hooks.json')).toEqual({
    roles: ['./team.role.json'],
  });
});

test('entries that have only lost their tag are not declared a second time', () => {
  const hooks = { Stop: [group('*', command('./role', { timeout: 5 }), command('./mine'))] };
  const project = projectWith({ onStop: [declare('./role')] }, hooks);
  expect(project.cli('import').stdout).toContain('repo=acme/role=mechanic declares that hook already');
  project.write(SETTINGS, { hooks }).cli('import');
  expect(project.readJson('team.role.json').hooks.onBrain).toEqual({
    onStop: [{ command: './mine', timeout: 'PT600S' }],
  });
  project.cli('sync');
  expect(placesOf(project)).toEqual(['Stop * ./role', 'Stop * ./mine']);
});

test('an entry that is left in place is not taken for a copy of an imported one', () => {
  const limited = { ...group('Bash', command('./a')), if: 'Bash(git *)' };
  const project = new TestProject().write(SETTINGS, {
    hooks: { PreToolUse: [limited, group('Bash', command('./a'))] },
  });
  project.cli('import');
  expect(project.readJson(SETTINGS).hooks.PreToolUse[0]).toEqual(limited);
});
