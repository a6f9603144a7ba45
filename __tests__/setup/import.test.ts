import { readFolder } from '../../src/project/readProject';
import { listHandWritten } from '../../src/setup/listHandWritten';
import { callHook, shellCall } from '../harness/callHook';
import { declare, group, kindsOf, placesOf, projectWith } from '../harness/claudeSettings';
import { asInstalled, type Json, SETTINGS, TestProject } from '../harness/TestProject';

const command = (text: string, more: object = {}): object => ({ type: 'command', command: text, ...more });

// the scripts are made up, so hooks are broken
const driftOf = (project: TestProject): string[] => kindsOf(project).filter((kind) => kind !== 'broken');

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
      command('./git', { if: 'Bash(git *)', onFailure: 'block' }),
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
  SessionEnd: [
    {
      hooks: [
        command('echo', { args: ['a'] }),
        command('echo', { args: ['b'] }),
        command('./far', { cwd: 'web' }),
      ],
    },
  ],
  sessionEnd: [{ hooks: [command('./typo')] }],
};

test('hand-written commands move into a role file, each entry stays where it fires, and the rest is listed', () => {
  const project = new TestProject().write(SETTINGS, { hooks: HOOKS });
  const before = placesOf(project);
  expect(asInstalled(project.cli('import').stdout)).toMatchSnapshot();
  expect(project.readJson('team.role.json')).toEqual({
    slug: 'team',
    hooks: {
      onBrain: {
        onBoot: [
          { command: './boot' },
          { command: './again', filter: { what: 'PostCompact' } },
          { command: './first', filter: { what: 'startup' } },
        ],
        onTool: [
          {
            command: 'echo no >&2; exit 2',
            timeout: 'PT1.5S',
            filter: { what: 'Bash' },
            statusMessage: 'guarding',
          },
          { command: './git', filter: { what: 'Bash' }, if: 'Bash(git *)', onFailure: 'block' },
          { command: '"$CLAUDE_PROJECT_DIR"/lint', filter: { what: 'Write|Edit', when: 'after' } },
          { command: './slow', filter: { what: 'Write|Edit', when: 'after' }, async: true },
        ],
        onStop: [{ command: './tests' }],
        onSessionEnd: [
          { command: 'echo', args: ['a'] },
          { command: 'echo', args: ['b'] },
        ],
      },
    },
  });
  expect(placesOf(project)).toEqual(before);
  const untag = (key: string, value: unknown): unknown =>
    key === 'author' && value !== 'a-tool' ? undefined : value;
  expect(JSON.parse(project.read(SETTINGS), untag).hooks).toEqual(HOOKS);
  expect(driftOf(project)).toEqual([]);

  expect(project.commitAll().cli('import').stdout).toContain('no hand-written hook to import');
  expect(project.git('status', '--porcelain').stdout).toBe('');
});

test('a second command gives them to another agent', () => {
  const project = new TestProject()
    .installProduct()
    .write(SETTINGS, { hooks: { PreToolUse: [group('Bash', command('echo no >&2; exit 2'))] } });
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
    imported: 10,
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
    onStop: [{ command: './mine' }],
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

test('run again, it picks up what was added, and leaves an edit to an owned entry as it is', () => {
  const project = new TestProject().write(SETTINGS, { hooks: { Stop: [group('*', command('echo a'))] } });
  project.cli('import');
  project.editJson(SETTINGS, ({ hooks }) => {
    hooks.Stop[0].hooks[0].command = 'echo edited';
    hooks.Stop[0].hooks.push(command('echo b'));
  });
  expect(project.cli('import').stdout).toContain('imported 1 hook');
  expect(project.readJson('team.role.json').hooks.onBrain.onStop).toEqual([
    { command: 'echo a' },
    { command: 'echo b' },
  ]);
  expect(placesOf(project)).toEqual(['Stop * echo edited', 'Stop * echo b']);
});

test('a hook that stands twice keeps the timeout that held, and the report says that a copy went', () => {
  const hooks = { Stop: [9, 3].map((timeout) => group('*', command('echo a', { timeout }))) };
  const project = new TestProject().write(SETTINGS, { hooks });
  expect(project.cli('import').stdout).toContain(
    'also: fixed `echo a`, which is in the config more than once',
  );
  expect(project.readJson(SETTINGS).hooks.Stop).toMatchObject([group('*', { timeout: 3 })]);
});

test('where another agent calls the same script at that moment, the hook is not for it, and none is bound', () => {
  const log = (root: string, tool: string): object =>
    command(`bash scripts/py.sh ${root}/log.py --tool=${tool}`);
  const project = new TestProject()
    .installProduct()
    .write(SETTINGS, {
      hooks: {
        UserPromptSubmit: [
          { hooks: [log('"$CLAUDE_PROJECT_DIR"', 'claude'), command('bash scripts/py.sh other.py')] },
        ],
        PreToolUse: ['Bash', 'Write'].map((tool) => group(tool, command('./guard.sh'))),
        Stop: [{ hooks: [log('.', 'claude'), command('trail hooks claude-code stop')] }],
      },
    })
    .write('.codex/hooks.json', {
      hooks: {
        UserPromptSubmit: [{ hooks: [log('"$(git rev-parse --show-toplevel)"', 'codex')] }],
        PreToolUse: [group('Bash', command('./guard.sh'))],
      },
    })
    .write('.github/hooks/team.json', {
      hooks: { agentStop: [{ type: 'command', bash: 'trail hooks copilot stop' }] },
    })
    .write('.gemini/settings.json', {
      hooks: {
        BeforeAgent: [{ hooks: [log('$GEMINI_PROJECT_DIR', 'gemini')] }],
        AfterAgent: [{ hooks: [command('trail hooks gemini after-agent')] }],
      },
    })
    .commitAll();
  expect(project.cli('import').stdout).toContain('set "brains" to claudecode');
  const lists = Object.values<Json>(project.readJson('team.role.json').hooks.onBrain);
  expect(lists.map((hooks) => hooks.map(({ except }: Json) => except))).toEqual([
    [['codex', 'gemini'], undefined],
    [['codex'], undefined],
    [undefined, ['gemini', 'copilot']],
  ]);
  expect(project.git('status', '--porcelain', '.codex', '.gemini').stdout).toBe('');
  expect(driftOf(project)).toEqual([]);
});

test('a script whose path has nested defaults is known as the one that Codex calls', () => {
  const stop = (text: string): object => ({ hooks: { Stop: [{ hooks: [command(text)] }] } });
  const project = new TestProject()
    .write('.codex/hooks.json', stop('top=$(git rev-parse --show-toplevel); "$top/bin/done.sh"'))
    // biome-ignore lint/suspicious/noTemplateCurlyInString: The shell expands it.
    .write(SETTINGS, stop('"${APP_ROOT:-${CLAUDE_PROJECT_DIR:-$(pwd)}}/bin/done.sh"'));
  project.cli('import');
  expect(project.readJson('team.role.json').hooks.onBrain.onStop[0].except).toEqual(['codex']);
});

test('a hand-written hook that `disable` matches stays hand-written, so no sync removes it', () => {
  const project = new TestProject().configure({ disable: ['echo mine*'] });
  project.write(SETTINGS, { hooks: { Stop: [{ hooks: [command('echo first')] }] } }).cli('import');
  project.editJson(SETTINGS, ({ hooks }) => hooks.Stop[0].hooks.push(command('echo mine')));
  expect(project.cli('import').output).toContain('"echo mine*" in "disable" would turn it off');
  expect(project.sync().readJson(SETTINGS).hooks.Stop[0].hooks[1]).toEqual(command('echo mine'));
});

describe("other agents' hooks", () => {
  const CODEX = '.codex/hooks.json';
  const onTool = (matcher: string, text: string, more?: object): object => ({
    hooks: { PreToolUse: [group(matcher, command(text, more))] },
  });
  const plan = async (project: TestProject): Promise<Json[]> =>
    listHandWritten(await readFolder({ cwd: project.dir }));

  test("Codex's hook comes to Claude Code, and Codex keeps its own entry", () => {
    const project = new TestProject().write(CODEX, onTool('^Bash$', 'echo no >&2; exit 2')).commitAll();
    expect(asInstalled(project.cli('import').stdout)).toMatchSnapshot();
    expect(placesOf(project)).toEqual(['PreToolUse Bash echo no >&2; exit 2']);
    expect(project.readJson('team.role.json').hooks.onBrain.onTool[0].except).toEqual(['codex']);
    expect(project.git('status', '--porcelain', CODEX).stdout).toBe('');
    expect(project.cli('check').status).toBe(0);
    expect(project.cli('import').stdout).toBe('there is no hand-written hook to import\n');
  });

  test('a team with hooks for Claude Code gains them only with --from', () => {
    const project = new TestProject().write(CODEX, onTool('Bash', 'echo codex-only'));
    project.write(SETTINGS, onTool('Bash', 'echo ours'));
    expect(project.cli('import').stdout).toContain('only `import --from codex` takes it');
    expect(project.cli('import').stdout).toContain('no hand-written hook');
    project.cli('import', '--from', 'codex');
    expect(placesOf(project)).toEqual(['PreToolUse Bash echo ours', 'PreToolUse Bash echo codex-only']);
  });

  test.each<[string, object, object]>([
    [CODEX, onTool('^(Bash|apply_patch|exec_command)$', './a'), { filter: { what: 'Bash|Write|Edit' } }],
    [CODEX, onTool('apply_.*', 'grep file_path'), { filter: { what: 'apply_.*|^(Write|Edit)$' } }],
    [CODEX, onTool('Bash', './a', { commandWindows: 'a.cmd', timeout: 9 }), { command: './a', timeout: 9 }],
    [
      '.factory/settings.json',
      onTool('Execute', '"$FACTORY_PROJECT_DIR"/a'),
      { command: '"$CLAUDE_PROJECT_DIR"/a', filter: { what: 'Bash' }, except: ['droid'] },
    ],
    ['.qwen/settings.json', onTool('run_shell_command', './a', { timeout: 5000 }), { timeout: 5 }],
    ['.codebuddy/settings.json', onTool('Bash', './a'), { except: ['codebuddy'] }],
  ])('%s %j is put into the words of Claude Code', async (file, config, hook) => {
    expect(await plan(new TestProject().write(file, config))).toMatchObject([{ file, hook }]);
  });

  test.each<[string, object, string, string?]>([
    [CODEX, onTool('apply_patch', 'sh a.sh'), 'calls of apply_patch', "grep '*** Update File: '"],
    [CODEX, onTool('Edit|Write', 'some-guard'), 'calls of apply_patch'],
    [CODEX, onTool('update_plan', './a'), 'names no tool that Claude Code has'],
    [CODEX, onTool('Bash', 'trail --tool=codex'), 'that the agent is codex'],
    [CODEX, { version: 1, ...onTool('Bash', './a') }, 'discards a file with the key "version"'],
    ['.factory/settings.json', onTool('*', 'sh a.sh'), 'calls of Execute', '[ "$tool" = "Execute" ]'],
    ['.factory/settings.json', onTool('*', 'sh a.sh'), 'reads $DROID_PROJECT_DIR', 'cd "$DROID_PROJECT_DIR"'],
    ['.cursor/hooks.json', { hooks: { stop: [{ command: './a' }] } }, 'it is written for Cursor'],
  ])('%s %j is named, and stays', async (file, config, why, script = '') => {
    const project = new TestProject().write(file, config).write('a.sh', script);
    expect(await plan(project)).toMatchObject([{ file, why: expect.stringContaining(why) }]);
  });

  test('a script that two agents call is declared once, for neither', () => {
    const project = new TestProject().write(CODEX, onTool('Bash', './a.sh'));
    project.write('.factory/settings.json', onTool('Execute', '"$FACTORY_PROJECT_DIR"/a.sh')).cli('import');
    expect(project.readJson('team.role.json').hooks.onBrain.onTool).toMatchObject([
      { except: ['codex', 'droid'] },
    ]);
  });
});
