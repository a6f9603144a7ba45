import {
  ANCHORED,
  declare,
  group,
  kindsOf,
  owned,
  placesOf,
  projectWith,
  syncedProject,
} from '../harness/claudeSettings';
import { SETTINGS } from '../harness/TestProject';

test('each declaration goes to its event and matcher', () => {
  const project = syncedProject({
    onBoot: [
      declare('./a'),
      declare('./b', 'SessionStart'),
      declare('./c', 'PreCompact'),
      declare('./d', 'PostCompact'),
    ],
    onTool: [declare('./e'), declare('./f', 'mcp__.*', 'before'), declare('./g', 'Write|Edit', 'after')],
    onTalk: [declare('./h')],
    onStop: [declare('./i')],
  });
  expect(placesOf(project).sort()).toEqual([
    'PostToolUse Write|Edit ./g',
    'PreCompact * ./c',
    'PreToolUse * ./e',
    'PreToolUse mcp__.* ./f',
    'SessionStart * ./a',
    'SessionStart * ./b',
    'SessionStart compact ./d',
    'Stop * ./i',
    'UserPromptSubmit * ./h',
  ]);
});

test('one command with two filters is two entries, and with the same filter one', () => {
  const project = syncedProject({
    onTool: [declare('./a', 'Bash'), declare('./a', 'Read'), declare('./a', 'Bash')],
  });
  expect(placesOf(project)).toEqual(['PreToolUse Bash ./a', 'PreToolUse Read ./a']);
  expect(project.cli('check').status).toBe(0);
});

test('only meaning counts as drift', () => {
  const hooks = {
    PreToolUse: [
      { hooks: [owned('./a')] },
      group('', owned('./b')),
      group('Write | Edit', owned('./c', { statusMessage: 'linting' })),
    ],
    Stop: [group('ignored here', owned('./d'))],
  };
  const project = projectWith(
    { onTool: [declare('./a'), declare('./b', '*'), declare('./c', 'Write|Edit')], onStop: [declare('./d')] },
    hooks,
  );
  expect(kindsOf(project)).toEqual([]);
});

test('a key that someone added to our entry survives an edit and a move', () => {
  const hooks = { PreToolUse: [group('Read', owned('./a', { timeout: 9, statusMessage: 'hello' }))] };
  const project = projectWith({ onTool: [declare('./a', 'Read', 'after')] }, hooks);
  project.cli('sync');
  expect(project.readJson(SETTINGS).hooks).toEqual({
    PostToolUse: [group('Read', owned('./a', { statusMessage: 'hello' }))],
  });
});

test('an untagged entry that is limited by `if` is not taken for ours', () => {
  const theirs = group('Bash', { type: 'command', command: './a', if: 'Bash(git *)' });
  const project = projectWith({ onTool: [declare('./a', 'Bash')] }, { PreToolUse: [theirs] });
  project.cli('sync');
  expect(project.readJson(SETTINGS).hooks.PreToolUse).toEqual([theirs, group('Bash', owned('./a'))]);
});

test('a malformed entry of ours is repaired, though it spoiled the file', () => {
  const project = projectWith(
    { onTool: [declare('./a', 'Bash'), declare('./b', 'Bash')] },
    {
      PreToolUse: [owned('./a'), group('Bash', owned('./b', { timeout: '5' }))],
    },
  );
  expect(project.cli('sync').status).toBe(0);
  expect(project.readJson(SETTINGS).hooks.PreToolUse).toEqual([group('Bash', owned('./b'), owned('./a'))]);
});

test("the user's own value for the anchor, and a switch for all hooks, are respected and noticed", () => {
  const settings = { env: { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '0' }, disableAllHooks: true };
  const project = projectWith({ onStop: [declare('./a')] }).write(SETTINGS, settings);
  const { stdout } = project.cli('sync');
  expect(stdout).toContain('CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR is off');
  expect(stdout).toContain('disableAllHooks is true');
  expect(project.readJson(SETTINGS)).toMatchObject(settings);
});

test.each([
  ['a BOM', '\uFEFF{}\n', /^\uFEFF\{\n {2}"env"/],
  ['tabs', '{\n\t"a": 1\n}\n', /\n\t\t\t\t\t\t"command"/],
  ['CRLF', '{\r\n}\r\n', /^([^\n]*\r\n)+$/],
  ['an empty file', '', /^\{\n {2}"env"/],
  ['blanks alone', ' \n', /^\{\n {2}"env"/],
  ['one line with no end', '{"a":1}', /^\{"a":1,"env":[^\n]*\}$/],
])('%s gives the same hooks as a clean file, in its own style', (_name, text, style) => {
  const project = projectWith({ onStop: [declare('./a')] }, text);
  expect(project.cli('sync').status).toBe(0);
  expect(project.readJson(SETTINGS)).toMatchObject({
    env: ANCHORED,
    hooks: { Stop: [group('*', owned('./a'))] },
  });
  expect(project.read(SETTINGS)).toMatch(style);
  expect(project.cli('check').status).toBe(0);
});
