import { statSync } from 'node:fs';
import { type Json, SETTINGS } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, ROOT, SCRIPT } from './healthKit';

const DIR = ['$', '{CLAUDE_PROJECT_DIR}'].join('');

test('a hook with three faults is whole after one run, and a second run changes nothing', () => {
  const project = handWritten(hooksOf(['hooks/a.sh']))
    .write('hooks/a.sh', SCRIPT.replaceAll('\n', '\r\n'))
    .commitAll();
  expect(project.cli('check', '--fix')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 hook will now start to run'),
  });
  expect([project.read('hooks/a.sh'), statSync(project.path('hooks/a.sh')).mode & 0o100]).toEqual([
    SCRIPT,
    0o100,
  ]);
  expect(project.commitAll().cli('check', '--fix').stdout).toBe('✓ nothing is broken: 1 hand-written hook\n');
  expect(project.git('status', '--short').stdout).toBe('');
});

test('every other byte of a config stays, also where the same command is no hook or is not lost', () => {
  const entry = (command: string): string => `[{"hooks":[{"type":"command",\t"command" : "${command}"}]}]`;
  const old = 'hooks\\/ok.sh caf\\u00e9';
  const textOf = (command: string): string =>
    `\uFEFF{"statusLine":{"type":"command","command":"${old}"},\r\n"hooks":{"SessionStart":${entry(old)},\r\n"Stop":${entry(command)}}}`;
  const project = handWritten(textOf(old)).commitAll();
  expect(checkOf(project, '--fix').repaired).toMatchObject([{ code: 'path-relative', line: 3 }]);
  expect(project.read(SETTINGS)).toBe(textOf(`\\"${DIR}\\/hooks\\/ok.sh\\" caf\\u00e9`));
});

test('the run bit reaches the index where git ignores modes, and edits stay unstaged', () => {
  const project = handWritten(hooksOf([`${ROOT}/hooks/a.sh`]))
    .write('hooks/a.sh', SCRIPT)
    .commitAll();
  project.git('config', 'core.fileMode', 'false');
  expect(project.write('hooks/a.sh', `${SCRIPT}# More.\n`).cli('check', '--fix').status).toBe(0);
  expect(project.git('diff', '--cached', '--numstat', '--summary').stdout.trim()).toBe(
    '0\t0\thooks/a.sh\n mode change 100644 => 100755 hooks/a.sh',
  );
});

test('what a person must mend still fails, and what a team accepts is left alone', () => {
  const project = handWritten(hooksOf([`${ROOT}/hooks/a.sh`, 'hooks/gone.sh', 'hooks/b.sh']))
    .write('hooks/a.sh', SCRIPT)
    .write('hooks/b.sh', SCRIPT)
    .write('rhachet-hooks.json', { allowBroken: ['hooks/b.sh'] })
    .commitAll();
  const { status, findings } = checkOf(project, '--fix');
  expect([status, findings.map(({ code }: Json) => code)]).toEqual(['broken', ['script-missing']]);
  expect(project.git('status', '--short').stdout.trim()).toBe('M  hooks/a.sh');
});

test('it works outside git, and `sync` takes no such flag', () => {
  const project = handWritten(hooksOf(['hooks/a.sh']))
    .write('hooks/a.sh', SCRIPT)
    .remove('.git');
  expect([project.cli('sync', '--fix').status, project.cli('check', '--fix').status]).toEqual([2, 0]);
});

test('a hook whose matcher is malformed is not said to start once its script is repaired', () => {
  const table = hooksOf([`${ROOT}/hooks/a.sh`], { matcher: { tool_name: 'Bash' } });
  const project = handWritten(
    `---\nhooks: ${JSON.stringify(table.hooks)}\n---\n`,
    '.claude/skills/a/SKILL.md',
  )
    .write('hooks/a.sh', SCRIPT)
    .commitAll();
  const { status, stdout } = project.cli('check', '--fix');
  expect([status, stdout]).toEqual([1, expect.stringContaining('✗ 1 hook cannot run')]);
  expect(stdout).not.toContain('will now start');
});
