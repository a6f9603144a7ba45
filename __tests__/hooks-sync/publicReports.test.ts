import {
  ANCHORED,
  declare,
  expectError,
  group,
  kindsOf,
  MECHANIC,
  owned,
  placesOf,
  projectWith,
  reportOf,
  syncedProject,
} from '../harness/claudeSettings';
import { type Json, SETTINGS } from '../harness/TestProject';

describe('faults that users of other tools have reported', () => {
  test('a compaction hook under a matcher that never fires moves to SessionStart compact', () => {
    const project = projectWith(
      { onBoot: [declare('./verify', 'PostCompact')] },
      { SessionStart: [group('PostCompact', owned('./verify'))] },
    );
    expect(reportOf(project).findings).toMatchObject([
      { kind: 'misplaced', author: MECHANIC, line: 10, problem: expect.stringContaining('never fires') },
    ]);
    project.cli('sync');
    expect(placesOf(project)).toEqual(['SessionStart compact ./verify']);
  });

  test('a hook under the PostCompact event, whose output no model reads, moves too', () => {
    const project = projectWith(
      { onBoot: [declare('./verify', 'PostCompact')] },
      { PostCompact: [group('*', owned('./verify'))] },
    );
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks).toEqual({ SessionStart: [group('compact', owned('./verify'))] });
  });

  test('a changed filter leaves no copy under the old matcher', () => {
    const project = projectWith(
      { onTool: [declare('./lint', 'Write|Edit')] },
      { PreToolUse: [group('Write', owned('./lint'))] },
    );
    expect(kindsOf(project)).toEqual(['changed']);
    project.cli('sync');
    expect(placesOf(project)).toEqual(['PreToolUse Write|Edit ./lint']);
  });

  test('one hook in two groups with the same matcher is left once', () => {
    const twice = [group('Bash', owned('./guard')), group('Bash', owned('./guard'))];
    const project = projectWith({ onTool: [declare('./guard', 'Bash')] }, { PreToolUse: twice });
    expect(kindsOf(project)).toEqual(['duplicate']);
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks.PreToolUse).toEqual(twice.slice(1));
  });

  test('an unknown onBrain key is reported, and a tagged hook under an event that no role can declare stays', () => {
    const hooks = { Permit: [group('Bash', owned('./permit'))] };
    const project = projectWith({ onPermit: [declare('./permit')] }, hooks);
    expect(project.cli('check')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('hooks.onBrain.onPermit is not a known key'),
    });
    project.cli('sync', '--prune');
    expect(project.readJson(SETTINGS).hooks).toEqual(hooks);
  });

  test("other tools' hooks, handlers with no command, and other keys survive, in order", () => {
    const foreign = [
      { matcher: 'Bash', hooks: [{ type: 'command', command: './theirs', author: 'another-tool' }] },
      {
        hooks: [
          { type: 'prompt', prompt: 'Is it safe?' },
          { type: 'http', url: 'http://localhost/hook' },
          { type: 'agent', prompt: 'Look.' },
        ],
      },
    ];
    const project = projectWith({ onTool: [declare('./guard', 'Bash')] }).write(SETTINGS, {
      model: 'opus',
      hooks: { PreToolUse: foreign },
      z: 1,
    });
    project.cli('sync');
    const expected = {
      model: 'opus',
      hooks: { PreToolUse: [...foreign, group('Bash', owned('./guard'))] },
      z: 1,
      env: ANCHORED,
    };
    expect(project.read(SETTINGS)).toBe(`${JSON.stringify(expected, null, 2)}\n`);
  });

  test('check writes nothing and exits 1, also where the only drift is a removal', () => {
    const project = projectWith({}, { Stop: [group('*', owned('./old'))] }).commitAll();
    expect(project.cli('check').status).toBe(1);
    expect(kindsOf(project)).toEqual(['stale']);
    expect(project.git('status', '--porcelain').stdout).toBe('');
  });

  test('entries that lost their tags are tagged again, and none is added', () => {
    const project = syncedProject({
      onBoot: [declare('./boot')],
      onTool: [declare('./a', 'Bash'), declare('./b', 'Read', 'after')],
    });
    const clean = project.read(SETTINGS);
    project.write(SETTINGS, clean.replace(/,\n *"author": .*/g, ''));
    expect(kindsOf(project)).toEqual(['untagged', 'untagged', 'untagged']);
    project.cli('sync');
    expect(project.read(SETTINGS)).toBe(clean);
  });

  test('the untagged copies that another sync then doubled are removed', () => {
    const project = projectWith(
      { onStop: [declare('./stop')] },
      { Stop: [group('*', owned('./stop', { author: undefined }), owned('./stop'))] },
    );
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks).toEqual({ Stop: [group('*', owned('./stop'))] });
  });

  test("someone's malformed entry is named by its path: a notice where it is skipped, an error where it spoils the file", () => {
    const flat = { type: 'command', command: 'setup' };
    const skipped = projectWith({ onBoot: [declare('./boot')] }, { SessionStart: [flat] });
    expect(skipped.cli('sync')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('never fires: the entry must be in a group'),
    });
    expect(skipped.readJson(SETTINGS).hooks.SessionStart[0]).toEqual(flat);
    expectError(projectWith({}, { PreToolUse: [flat] }), [
      'settings.json:7: hooks.PreToolUse[0]',
      'discards the whole file',
    ]);
  });

  test('relative commands stay as declared, and the shell is anchored so that they survive a cd', () => {
    const project = projectWith({ onStop: [declare('./node_modules/.bin/rhx stop')] }).write(SETTINGS, {
      env: { A: 'b' },
    });
    expect(kindsOf(project)).toEqual(['missing', 'unanchored']);
    project.cli('sync');
    expect(project.readJson(SETTINGS).env).toEqual({ A: 'b', ...ANCHORED });
    expect(placesOf(project)).toEqual(['Stop * ./node_modules/.bin/rhx stop']);
  });

  test('timeouts are seconds, with fractions, and milliseconds in the file are drift', () => {
    const timeouts = [
      'PT30S',
      'PT0.5S',
      'pt1m30s',
      { minutes: 1, milliseconds: 500 },
      { seconds: 0.1, milliseconds: 200 },
    ];
    const onStop = timeouts.map((timeout, index) => ({ command: `./${index}`, timeout }));
    const project = projectWith({ onStop }, { Stop: [group('*', owned('./0', { timeout: 30000 }))] });
    expect(reportOf(project).findings[0]).toMatchObject({
      kind: 'changed',
      problem: 'may run for 30000 s, but is declared with 30 s',
    });
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks.Stop[0].hooks.map(({ timeout }: Json) => timeout)).toEqual([
      30, 0.5, 90, 60.5, 0.3,
    ]);
  });

  test('CRLF is no drift, and a write keeps it, with the indentation and the escapes', () => {
    const crlf = (value: object): string =>
      `${JSON.stringify(value, null, '\t').replace('é', '\\u00e9')}\n`.replaceAll('\n', '\r\n');
    const settings = (...hooks: object[]): string =>
      crlf({ note: 'café', env: ANCHORED, hooks: { Stop: [group('*', ...hooks)] } });
    const project = projectWith({ onStop: [declare('./a')] }, settings(owned('./a')));
    expect(project.cli('check').status).toBe(0);
    project.useMechanic({ onStop: [declare('./a'), declare('./b')] }).cli('sync');
    expect(project.read(SETTINGS)).toBe(settings(owned('./a'), owned('./b')));
  });
});

describe('rhachet ran after us', () => {
  const onBrain = {
    onBoot: [declare('./verify', 'PostCompact'), declare('./boot'), declare('./recall', 'PostCompact')],
    onTool: [declare('./guard', 'Bash'), declare('./scan', 'WebFetch', 'after')],
  };

  test.each([
    ['moves the compaction hooks', true],
    ['copies the compaction hooks', false],
  ])(
    'where it %s and repeats the after-hook before the tool, our sync restores the committed bytes',
    (_how, moves) => {
      const project = syncedProject(onBrain);
      const committed = project.read(SETTINGS);
      project.editJson(SETTINGS, ({ hooks }) => {
        if (moves)
          hooks.SessionStart = hooks.SessionStart.filter(({ matcher }: Json) => matcher !== 'compact');
        hooks.SessionStart.push(group('PostCompact', owned('./recall'), owned('./verify')));
        hooks.PreToolUse.push(group('WebFetch', owned('./scan')));
      });
      expect(kindsOf(project)).toEqual(['misplaced', 'misplaced', 'misplaced']);
      project.cli('sync');
      expect(project.read(SETTINGS)).toBe(committed);
    },
  );

  test('and Claude Code then dropped the tags, its copies are still known', () => {
    const project = syncedProject({
      ...onBrain,
      onBoot: [...onBrain.onBoot, declare('./save', 'PreCompact')],
    });
    const committed = project.read(SETTINGS);
    const untagged = (command: string): object => owned(command, { author: undefined });
    project.editJson(SETTINGS, ({ hooks }) => {
      hooks.SessionStart.push(
        group('PostCompact', untagged('./recall')),
        group('PreCompact', untagged('./save')),
      );
      hooks.PreToolUse.push(group('WebFetch', untagged('./scan')));
    });
    project.cli('sync');
    expect(project.read(SETTINGS)).toBe(committed);
  });

  test.each([
    ['PreToolUse', 'after', { timeout: undefined }],
    ['PostToolUse', 'before', {}],
  ])(
    "a user's own %s run of a script that a role declares %s the tool is no copy of rhachet's",
    (event, when, more) => {
      const own = group('Bash', owned('./log', { author: undefined, ...more }));
      const project = projectWith({ onTool: [declare('./log', 'Bash', when)] }, { [event]: [own] });
      expect(kindsOf(project)).toEqual(['missing']);
      project.cli('sync');
      expect([project.readJson(SETTINGS).hooks[event], kindsOf(project)]).toEqual([[own], []]);
    },
  );

  test('with Copilot bound, it writes every command anew in its own order, and our sync restores the bytes', () => {
    const stops = (...commands: string[]): object => ({
      Stop: [group('*', ...commands.map((text) => owned(text)))],
    });
    const project = projectWith(
      { onStop: ['./a', './b', './c'].map((text) => declare(text)) },
      stops('./b', './a', './c'),
    );
    project
      .installProduct()
      .configure({ brains: ['claude', 'copilot'] })
      .cli('sync');
    const committed = project.read(SETTINGS);
    project.editJson(SETTINGS, (settings) => Object.assign(settings, { hooks: stops('./c', './a', './b') }));
    project.cli('sync');
    expect(project.read(SETTINGS)).toBe(committed);
  });

  test('the hooks that it writes for the repository itself are left to it', () => {
    const sweep = group('*', owned('./sweep', { author: 'repo=.this/role=any' }));
    expect(kindsOf(projectWith({}, { Stop: [sweep] }))).toEqual([]);
  });

  test("an entry that a role's init script put under a newer event stays, until the role declares such events", () => {
    const script = 'bash .agent/repo=acme/role=mechanic/inits/permit.sh';
    const project = projectWith({}, { PermissionRequest: [group('Bash', owned(script), owned('./old'))] });
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks).toEqual({ PermissionRequest: [group('Bash', owned(script))] });
    project.useMechanic({ onPermissionRequest: [declare('./new', 'Bash')] }).cli('sync');
    expect(project.readJson(SETTINGS).hooks).toEqual({ PermissionRequest: [group('Bash', owned('./new'))] });
  });

  test('where it strips the fields that it does not know, our sync restores the committed bytes', () => {
    const project = syncedProject({
      onTool: [
        { ...declare('./guard', 'Bash'), if: 'Bash(git *)', statusMessage: 'Checking' },
        { ...declare('./scan', 'Bash', 'after'), async: true },
      ],
      onStop: ['a', 'b'].map((name) => ({ ...declare('echo'), args: [name] })),
      onTalk: [declare('./talk'), { ...declare('./elsewhere'), except: ['claudecode'] }],
    });
    const committed = project.read(SETTINGS);
    project.editJson(SETTINGS, ({ hooks }) => {
      hooks.PreToolUse[0].hooks = [owned('./guard'), owned('./scan')];
      hooks.Stop[0].hooks[0] = owned('echo');
      hooks.UserPromptSubmit[0].hooks.push(owned('./elsewhere'));
    });
    project.cli('sync');
    expect(project.read(SETTINGS)).toBe(committed);
  });

  test('its dispatcher runs the hooks already, so they are not added a second time', () => {
    const dispatcher = group('*', owned('./dispatch', { author: 'rhachet/hooks.dispatch' }));
    expectError(projectWith(onBrain, { Stop: [dispatcher] }), ['settings.json:10', 'would fire twice']);
  });

  test('the report suggests a post script until there is one', () => {
    const scripts = { 'prepare:rhachet': 'rhachet init --hooks --roles mechanic' };
    const project = syncedProject(onBrain).editJson('package.json', (manifest) =>
      Object.assign(manifest, { scripts }),
    );
    expect(project.cli('check').stdout).toMatch(/in "prepare:rhachet", .*`node \S+cli\.js init --hooks`/);
    project.editJson('package.json', (manifest) =>
      Object.assign(manifest.scripts, { 'postprepare:rhachet': 'rhachet-hooks sync' }),
    );
    expect(reportOf(project).notices).toEqual([]);
  });

  test('an author in the matcher is read as that author, and repaired', () => {
    const tagged = group(
      `# author=${MECHANIC} Bash`,
      owned('./guard', { author: undefined }),
      owned('./old', { author: undefined }),
    );
    const project = projectWith({ onTool: [declare('./guard', 'Bash')] }, { PreToolUse: [tagged] });
    expect(kindsOf(project)).toEqual(['misplaced', 'stale']);
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks).toEqual({ PreToolUse: [group('Bash', owned('./guard'))] });
  });
});
