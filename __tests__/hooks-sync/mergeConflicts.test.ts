import { declare, expectError, group, owned, placesOf, projectWith } from '../harness/claudeSettings';
import { SETTINGS, TestProject } from '../harness/TestProject';

const ROLE = 'team.role.json';

const withRole = (project: TestProject, onBrain: object): TestProject => {
  project.write(ROLE, { slug: 'team', hooks: { onBrain } });
  expect(project.cli('sync').status).toBe(0);
  return project;
};

/** leaves the project on `main`, in a merge that has stopped at a conflict */
const merge = (project: TestProject, sides: { ours(): unknown; theirs(): unknown; style?: string }): void => {
  project.commitAll().git('checkout', '-qb', 'other');
  sides.theirs();
  project.commitAll().git('checkout', '-q', 'main');
  sides.ours();
  const outcome = project
    .commitAll()
    .git('-c', `merge.conflictStyle=${sides.style ?? 'merge'}`, 'merge', 'other');
  expect(outcome.stdout).toContain('CONFLICT');
};

const conflicted = (ours: string, theirs: string): string =>
  `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> other\n`;

describe('given two branches that each changed a role', () => {
  test.each(['merge', 'diff3', 'zdiff3'])('then sync resolves every generated file (%s)', (style) => {
    const project = new TestProject()
      .installProduct()
      .configure({
        roles: [`./${ROLE}`],
        brains: ['claude', 'codex', 'gemini', 'kiro', 'opencode', 'cline', 'pi', 'codebuddy', 'kilo'],
      })
      .write(SETTINGS, { model: 'kept' });
    withRole(project, { onStop: [declare('echo base')] });
    const ours = { onStop: [declare('echo ours')], onBoot: [declare('echo boot')] };
    const theirs = { onStop: [declare('echo theirs')], onTool: [declare('npm test', 'Bash')] };
    merge(project, { ours: () => withRole(project, ours), theirs: () => withRole(project, theirs), style });
    project.write(ROLE, {
      slug: 'team',
      hooks: { onBrain: { ...ours, ...theirs, onStop: [...ours.onStop, ...theirs.onStop] } },
    });
    expect(project.read('.codex/hooks.json')).toContain('<<<<<<<');

    expect(project.cli('check')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('which `sync` resolves'),
    });
    expect(project.cli('sync').status).toBe(0);
    expect(project.git('grep', '-l', '^<<<<<<<').stdout).toBe('');
    expect(project.cli('check').status).toBe(0);
    expect(project.readJson(SETTINGS).model).toBe('kept');
    expect(placesOf(project).sort()).toEqual([
      'PreToolUse Bash npm test',
      'SessionStart * echo boot',
      'Stop * echo ours',
      'Stop * echo theirs',
    ]);
  });
});

describe('given conflict markers', () => {
  const settings = (...hooks: object[]): string =>
    JSON.stringify({ hooks: { Stop: [group('*', ...hooks)] } });
  const [a, mine] = [owned('echo a'), { type: 'command', command: 'echo mine' }];
  const onStop = [declare('echo a')];

  test('then a role that only the other side has, and nobody names, is kept', () => {
    const text = conflicted(settings(a), settings(a, owned('echo b', { author: 'repo=acme/role=extra' })));
    const project = projectWith({ onStop }, text.replaceAll('\n', '\r\n')).installRoles('acme', {
      mechanic: { onStop },
      extra: { onStop: [declare('echo b')] },
    });
    expect(project.cli('sync').status).toBe(0);
    expect(placesOf(project)).toEqual(['Stop * echo a', 'Stop * echo b']);
  });

  test('then they go even where our side needs no other change', () => {
    const project = projectWith({ onStop }, conflicted(settings(a), settings(owned('echo old'))));
    expect(project.cli('sync').stdout).not.toContain('broken');
    expect(project.read(SETTINGS)).toBe(`${settings(a)}\n`);
  });

  test('then an event that both sides added, in different places, becomes one list', () => {
    const list = (hook: object): string => `"Stop": [${JSON.stringify(group('*', hook))}]`;
    const text = `{ "hooks": {\n${conflicted(`${list(a)},`, `${list(owned('echo old'))},`)}${list(mine)} } }\n`;
    const project = projectWith({ onStop }, text);
    expect(project.cli('sync').status).toBe(0);
    expect(placesOf(project)).toEqual(['Stop * echo a', 'Stop * echo mine']);
  });

  test('then so does one that git merged with no marker, unless the hidden list has a hand-written hook', () => {
    const twice = (first: object, last: object): string =>
      `{ "hooks": {\n${[first, last].map((hook) => `"Stop": [${JSON.stringify(group('*', hook))}]`).join(',\n')} } }`;
    const project = projectWith({ onStop }, twice(a, mine));
    expect(project.cli('sync').status).toBe(0);
    expect(placesOf(project)).toEqual(['Stop * echo a', 'Stop * echo mine']);
    expectError(project.write(SETTINGS, twice(mine, a)), ['settings.json:3', 'the key "Stop" stands twice']);
  });

  test.each([
    ['a hand-written hook', conflicted(settings(a), settings(a, mine))],
    ['a label on our entry', conflicted(settings(a), settings({ ...a, statusMessage: 'Mine' }))],
    ['another setting', conflicted('{ "model": "a" }', '{ "model": "b" }')],
    ['a side that is no JSON', conflicted(settings(a), '{')],
    ['a lone marker', `<<<<<<< HEAD\n${settings(a)}\n`],
  ])('then %s is left for a person to resolve', (_name, text) => {
    expectError(projectWith({ onStop }, text), ['settings.json:1', 'merge conflict markers']);
  });

  test('then a comment on one side is not dropped', () => {
    const project = projectWith({ onStop })
      .installProduct()
      .configure({ brains: ['gemini'] });
    project.write('.gemini/settings.json', conflicted('{}', '{} // ask before you edit'));
    expectError(project, ['.gemini/settings.json:1', 'merge conflict markers']);
  });
});
