import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, ROOT } from '../health/healthKit';

const CODEX = '.codex/hooks.json';
const COPILOT = '.github/hooks/team.json';

const codesOf = (problems: Json[]): string[] => problems.map(({ code }) => code);

describe.each([
  ['a stray key', 'config-stray-key', (config: Json) => JSON.stringify({ ...config, version: 1 })],
  ['a byte order mark', 'config-bom', (config: Json) => `\uFEFF${JSON.stringify(config)}`],
])("%s in Codex's file", (_fault, code, spoil) => {
  const withRole = (project: TestProject): TestProject =>
    project.write('rhachet-hooks.json', { roles: ['guard'], brains: ['codex'] });
  const newProject = (): TestProject => handWritten(spoil(hooksOf(['./hooks/gone.sh'])), CODEX).commitAll();

  test('is broken with a role as without one, and hides no other finding', () => {
    for (const project of [newProject(), withRole(newProject()).sync()]) {
      const { status, stdout } = project.cli('check', '--json');
      expect([status, codesOf(JSON.parse(stdout).findings)]).toEqual([1, [code, 'script-missing']]);
    }
  });

  test('counts in a file with no hooks only where some are to go there, and then stops `init`', () => {
    const project = handWritten(hooksOf(['true'])).write(CODEX, spoil({}));
    expect(project.cli('check').status).toBe(0);
    expect(project.cli('init', '--roles', 'guard', '--hooks', 'codex')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(CODEX),
    });
    expect(codesOf(checkOf(withRole(project)).findings)).toContain(code);
  });
});

test('a dead link to a config is named beside other hooks, also after a check that was cached', () => {
  const project = handWritten(hooksOf([`${ROOT}/hooks/ok.sh`]))
    .write('.gemini/notes.md', '')
    .commitAll();
  for (const _run of [1, 2]) expect(checkOf(project).notices).toEqual([]);
  project.run('ln', ['-s', '../shared/gemini.json', '.gemini/settings.json']);
  expect(checkOf(project).notices).toMatchObject([
    { code: 'config-dead-link', file: '.gemini/settings.json' },
  ]);
});

test("`check --cwd sub` judges a folder that has only another agent's config", () => {
  const dead = hooksOf(['./gone.sh'], { event: 'BeforeTool', matcher: '*' });
  const project = handWritten(hooksOf([`${ROOT}/hooks/ok.sh`])).write('sub/.gemini/settings.json', dead);
  expect(checkOf(project, '--cwd', 'sub').findings).toMatchObject([
    { code: 'script-missing', file: '.gemini/settings.json' },
  ]);
});

describe('one job under two names for its moment', () => {
  const run = [{ type: 'command', command: 'hooks/ok.sh' }];

  test.each([
    ['agentStop', 'Stop'],
    ['userPromptSubmitted', 'UserPromptSubmit'],
    ['preToolUse', 'PreToolUse'],
  ])("fires twice where Copilot has it at %s, and runs Claude Code's at %s", (own, event) => {
    const project = handWritten({ version: 1, hooks: { [own]: run } }, COPILOT);
    project.write(SETTINGS, hooksOf([`${ROOT}/hooks/ok.sh`], { event, matcher: '*' }));
    expect(checkOf(project).notices).toMatchObject([{ code: 'fires-twice', file: COPILOT }]);
  });

  test("fires once at two of Cursor's events that come for different tools", () => {
    const hooks = { beforeShellExecution: run, beforeReadFile: run };
    expect(checkOf(handWritten({ version: 1, hooks }, '.cursor/hooks.json')).notices).toEqual([]);
  });
});

test('check, list and the commit hook agree that a config with no hook is nothing to check', () => {
  const project = handWritten({ theme: 'dark' }, '.gemini/settings.json');
  project.git('add', '-A');
  for (const command of ['check', 'list', 'pre-commit'])
    expect(project.cli(command).output).toContain('nothing to check');
});
