import { SETTINGS } from '../harness/TestProject';
import { bumpedProject, expectFixed, HookedProject, hookedProject, roleOf } from './HookedProject';

const ROLE = 'team.role.json';

const teamProject = (settings: object = {}): HookedProject =>
  new HookedProject({ roles: [`./${ROLE}`], ...settings })
    .write(ROLE, roleOf('old-hook', 'other-hook'))
    .init()
    .commitAll();

const replaceIn = (project: HookedProject, file: string, from: string, to: string): HookedProject =>
  project.write(file, project.read(file).replace(from, to));

const copyEntry = (project: HookedProject): HookedProject =>
  project.editJson(SETTINGS, ({ hooks }) => {
    const entries = hooks.SessionStart[0].hooks;
    entries.push({ ...entries[0], command: 'never-committed' });
  });

describe('text that only the working copy has', () => {
  test.each([
    ['LF', (text: string) => text],
    ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ])('a copy of an owned entry stays, and the %s file gets the fix', (_name, save) => {
    const project = copyEntry(teamProject());
    project.write(SETTINGS, save(project.read(SETTINGS))).write(ROLE, roleOf('new-hook', 'other-hook'));
    expectFixed(project, project.commit(ROLE), ` M ${SETTINGS}\n`);
    expect(project.read(SETTINGS).match(/\w+-(hook"|committed)/g)).toEqual(
      expect.arrayContaining(['new-hook"', 'never-committed']),
    );
    expect(project.read(SETTINGS)).not.toContain('old-hook');
  });

  test.each([
    ['command', '"old-hook"', '"old-hook --verbose"'],
    ['timeout', '"timeout": 5', '"timeout": 55'],
  ])('an edit to the %s of the very entry that the fix replaces stays, with a warning', (_name, from, to) => {
    const project = replaceIn(bumpedProject(), SETTINGS, from, to);
    const outcome = project.commit();
    expectFixed(project, outcome, ` M ${SETTINGS}\n`);
    expect(project.read(SETTINGS)).toContain(to);
    expect(outcome.output).toContain(`the working copy of ${SETTINGS} was left as it is`);
  });

  test('a copy that is staged for a later commit stays in the index', () => {
    const project = copyEntry(teamProject()).stage(SETTINGS).write(ROLE, roleOf('new-hook', 'other-hook'));
    expectFixed(project, project.commit(ROLE), `M  ${SETTINGS}\n`);
    expect(project.git('show', `:${SETTINGS}`).stdout).toContain('never-committed');
  });
});

describe('a command that no role declares', () => {
  test.each([
    [SETTINGS, () => teamProject(), `declare it in ${ROLE}`],
    ['rhachet-hooks.lock.json', () => teamProject({ brains: ['codex'] }), `declare it in ${ROLE}`],
    [SETTINGS, () => hookedProject(), 'declare it in rhachet-roles-acme, or remove the entry\'s "author"'],
  ])('stops the commit that writes it into %s (%#)', (file, start, advice) => {
    const project = replaceIn(start(), file, 'old-hook', 'renamed-hook').write('notes.txt', 'two\n');
    expect(project.stage('-A').commit()).toMatchObject({
      status: 1,
      output: expect.stringContaining(advice),
    });
    expect(project.read(file)).toContain('renamed-hook');
    expect(project.git('diff').stdout).toBe('');
  });

  test('is removed where an earlier commit had it, also beside an edit to the same file', () => {
    const project = bumpedProject().setModel('staged');
    expectFixed(project, project.commit('-a'));
  });

  test.each([['sync'], ['init', '--hooks']])(
    'is removed where %s wrote it since the last commit',
    (...args) => {
      const project = teamProject().write(ROLE, roleOf('passing-hook'));
      project.cli(...args);
      expect(project.read(SETTINGS)).toContain('passing-hook');
      expectFixed(project, project.write(ROLE, roleOf('new-hook')).stage('-A').commit());
      expect(project.committed()).not.toContain('passing-hook');
    },
  );

  test('is removed where a merge brings it in', () => {
    const project = hookedProject();
    project.git('checkout', '-qb', 'side');
    copyEntry(project).write('notes.txt', 'side\n').commitAll().git('checkout', '-q', 'main');
    project.write('notes.txt', 'main\n').commitAll().git('merge', 'side');
    expect(project.write('notes.txt', 'main\n').commit('-a').status).toBe(0);
    expect(project.committed()).not.toContain('never-committed');
    expect(project.git('rev-parse', 'HEAD^2').status).toBe(0);
  });
});

test('a fix that undoes the only staged change stops the commit, and says why', () => {
  const project = hookedProject().editJson(
    SETTINGS,
    ({ hooks }) => delete hooks.SessionStart[0].hooks[0].author,
  );
  expect(project.commit('-a')).toMatchObject({
    status: 1,
    output: expect.stringContaining('the fix undid all that was staged'),
  });
  expect([project.git('rev-list', '--count', 'HEAD').stdout, project.status()]).toEqual(['1\n', '']);
});

test('a deleted entry comes back with the setting that turns it off, and a new one comes without', () => {
  const project = teamProject().editJson(SETTINGS, ({ hooks }) => hooks.SessionStart[0].hooks.pop());
  const { status, output } = project.write(ROLE, roleOf('old-hook', 'other-hook', 'new-hook')).commit('-a');
  expect([status, output]).toEqual([0, expect.stringContaining('"disable": ["other-hook"]\n')]);
  expect(project.committed()).toContain('other-hook');
});

describe('a matcher, timeout or option that no role declares', () => {
  const slower = (project: HookedProject, file = SETTINGS): HookedProject =>
    replaceIn(project, file, '"timeout": 5', '"timeout": 50');
  const retime = (project: HookedProject, to: string): HookedProject =>
    project.write(ROLE, project.read(ROLE).replace(/PT\d+S/, to));

  test.each([
    ['a timeout', '"timeout": 5', '"timeout": 50'],
    ['a matcher', '"matcher": "*"', '"matcher": "startup"'],
    ['an option', '"timeout": 5', '"timeout": 5, "async": true'],
  ])('%s stops the commit, and goes in after an import', (_name, from, to) => {
    const project = replaceIn(teamProject({ brains: ['claudecode', 'codex'] }), SETTINGS, from, to);
    const edited = project.read(SETTINGS);
    expect(project.commit('-a')).toMatchObject({
      status: 1,
      output: expect.stringMatching(/run `.* import`/),
    });
    project.cli('import');
    expect([project.commit('-a').status, project.committed()]).toEqual([0, edited]);
  });

  test.each([
    ["a package's entry", () => slower(hookedProject())],
    ['the lock file', () => slower(teamProject({ brains: ['codex'] }), 'rhachet-hooks.lock.json')],
    [
      'an entry whose role changes too',
      () => replaceIn(retime(teamProject(), 'PT9S'), SETTINGS, '"*"', '"startup"'),
    ],
  ])('an edit of %s stops the commit', (_name, start) => {
    const { status, output } = start().write('notes.txt', 'two\n').commit('-a');
    expect([status, output]).toEqual([1, expect.stringContaining('to keep it:')]);
  });

  test('an entry that has lost its tag as well is not left to import, which would not take it', () => {
    const project = slower(teamProject()).editJson(
      SETTINGS,
      ({ hooks }) => delete hooks.SessionStart[0].hooks[0].author,
    );
    expect(project.commit('-a')).toMatchObject({
      status: 1,
      output: expect.stringContaining(`declare it in ${ROLE}`),
    });
  });

  test('is no edit where a sync wrote it, or the last commit had it, so import leaves the role alone', () => {
    const project = retime(teamProject(), 'PT7S').sync();
    for (const seconds of [8, 9]) {
      expect(retime(project, `PT${seconds}S`).cli('import').stdout).toContain('no hand-written hook');
      expect(project.commit('-a').status).toBe(0);
      expect(project.committed()).toContain(`"timeout": ${seconds}`);
      project.remove('.git/rhachet-hooks');
    }
  });

  test('import takes an edit that was committed without the hook', () => {
    const project = slower(teamProject());
    project.commit('-a', '--no-verify');
    expect(project.cli('import').stdout).toContain(
      `imported the edit of \`old-hook\` at SessionStart into ${ROLE}`,
    );
    expect(project.read(ROLE)).toBe(project.committed(ROLE).replace('PT5S', 'PT50S'));
  });

  test("rhachet's rewrites are repaired", () => {
    const project = new HookedProject().useMechanic({
      onBoot: [{ command: 'again', timeout: 'PT5S', filter: { what: 'PostCompact' } }],
      onTool: [{ command: 'lint', timeout: 'PT5S', filter: { what: 'Write', when: 'after' } }],
    });
    const synced = project.init().commitAll().read(SETTINGS);
    project.editJson(SETTINGS, ({ hooks }) => {
      hooks.PreToolUse = hooks.PostToolUse;
      hooks.SessionStart[0].matcher = 'PostCompact';
    });
    expect([project.write('notes.txt', 'two\n').commit('-a').status, project.committed()]).toEqual([
      0,
      synced,
    ]);
  });
});
