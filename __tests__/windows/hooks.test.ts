import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, test } from 'node:test';
import { newFolder, type Outcome, type RunOptions, SETTINGS } from '../harness/TestProject';
import { GIT, HOME, IS_WINE, pathWith, WindowsProject } from './WindowsProject';

const CONFIGS = {
  claudecode: SETTINGS,
  codex: '.codex/hooks.json',
  qwen: '.qwen/settings.json',
  droid: '.factory/hooks.json',
};
const SHELL_TOOLS = { claudecode: 'Bash', codex: 'Bash', qwen: 'run_shell_command', droid: 'Execute' };
type Brain = keyof typeof CONFIGS;

const FORCED_PUSH = 'git push --force origin main';
const REFUSED = /overwrites history/;

const project = new WindowsProject();

const entryOf = (brain: Brain, event = 'PreToolUse'): string => {
  const config = project.readJson(CONFIGS[brain]);
  return JSON.parse(
    /"node (?:\\.|[^"\\])*"/.exec(JSON.stringify((config.hooks ?? config)[event]))?.[0] ?? '',
  );
};

/** the call is only ever text for the hooks to judge */
const payloadOf = (tool_name: string, tool_input: object, cwd = project.dir): string =>
  JSON.stringify({ session_id: 'one', cwd, tool_name, tool_input });

const shellCallOf = (brain: Brain, command: string): RunOptions => ({
  input: payloadOf(SHELL_TOOLS[brain], { command }),
});

/** git spells a drive in capitals */
const asVsCodeSpellsIt = (path: string): string => path.replace(/^\w/, (drive) => drive.toLowerCase());

const fire = (brain: Brain, event: string, options: RunOptions): Outcome =>
  project.run(
    process.execPath,
    [asVsCodeSpellsIt(project.path('.rhachet-hooks/run')), brain, event],
    options,
  );

const judge = (tool: string, input: object, cwd?: string): string =>
  fire('claudecode', 'PreToolUse', { input: payloadOf(tool, input, cwd) }).output;

describe('the committed runtime, in a checkout with CRLF and nothing installed', () => {
  before(() => {
    const onTool = [
      {
        command: 'echo "no reading in $CLAUDE_PROJECT_DIR" >&2; exit 2',
        filter: { what: 'Read' },
        except: ['claudecode'],
      },
    ];
    project
      .write('team.role.json', { slug: 'team', hooks: { onBrain: { onTool } } })
      .write('src/a.txt', 'a\n');
    project.exits(
      0,
      'init',
      '--roles',
      'guard,auditor,./team.role.json',
      '--hooks',
      ...Object.keys(CONFIGS),
      'cline',
    );
    project.checkOutAfresh();
  });

  describe("each agent's entry refuses a forced push", () => {
    test('Qwen: through cmd.exe, with its arguments quoted by Node', () => {
      const start = `process.exit(child_process.spawnSync(process.env.ComSpec, ['/d', '/s', '/c', process.argv[1]], { stdio: 'inherit' }).status)`;
      const { output } = project.run(
        process.execPath,
        ['-e', start, entryOf('qwen')],
        shellCallOf('qwen', FORCED_PUSH),
      );
      assert.match(output, REFUSED);
    });

    test('Droid: through cmd.exe, from the root and from a subfolder', () => {
      for (const cwd of ['.', 'src'])
        assert.match(
          project.cmd(entryOf('droid'), { ...shellCallOf('droid', FORCED_PUSH), cwd }).output,
          REFUSED,
        );
    });

    test('Cline: a script for Node', () => {
      const input = JSON.stringify({
        tool_call: { name: 'run_commands', input: { commands: [FORCED_PUSH] } },
      });
      const { stdout } = project.run(process.execPath, ['.clinerules/hooks/PreToolUse'], { input });
      assert.match(stdout, /"cancel":true.*overwrites history/);
    });

    test('Claude Code: through Git Bash', () => {
      const env = { CLAUDE_PROJECT_DIR: project.dir };
      const options = { ...shellCallOf('claudecode', FORCED_PUSH), env, cwd: 'src' };
      assert.match(
        project.run(join(GIT, 'bin/bash.exe'), ['-c', entryOf('claudecode')], options).output,
        REFUSED,
      );
    });

    test('Codex: through PowerShell, from a subfolder', { skip: IS_WINE && 'Wine has no PowerShell' }, () => {
      const shell = join(process.env.SystemRoot as string, 'System32/WindowsPowerShell/v1.0/powershell.exe');
      const options = { ...shellCallOf('codex', FORCED_PUSH), cwd: 'src' };
      const { status, stdout } = project.run(shell, ['-NoProfile', '-Command', entryOf('codex')], options);
      assert.equal(status, 0);
      assert.match(stdout, REFUSED);
    });
  });

  for (const folder of ['cmd', 'mingw64/bin'])
    test(`a role's command runs in Git Bash, with only Git's ${folder} on the Path`, () => {
      // the git that is compiled for Wine has only the one folder
      if (IS_WINE && folder !== 'cmd') cpSync(join(GIT, 'cmd'), join(GIT, folder), { recursive: true });
      const env = { Path: pathWith(join(GIT, folder)), ProgramFiles: newFolder() };
      const { output } = fire('droid', 'PreToolUse', {
        input: payloadOf('Read', { file_path: 'src\\a.txt' }),
        env,
      });
      assert.match(output, /no reading in .*my app/);
    });

  describe('the guards read Windows paths', () => {
    const asGitBash = (path: string): string =>
      path.replaceAll('\\', '/').replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`);
    const refused: [string, object][] = [
      ['Write', { file_path: project.path('.ENV'), content: 'A=1' }],
      ['Read', { file_path: join(HOME, '.ssh/id_rsa') }],
      ['Bash', { command: `rm -rf "${asGitBash(project.dir)}/.git"` }],
      ['Bash', { command: `rm -rf '${project.dir.toUpperCase()}'` }],
      ['PowerShell', { command: 'Remove-Item -Recurse -Force $env:USERPROFILE\\Documents' }],
      ['Bash', { command: 'cmd /c "rd /s /q C:\\Users"' }],
    ];
    for (const [tool, input] of refused)
      test(`refused: ${tool} ${Object.values(input)[0]}`, () => assert.match(judge(tool, input), /"deny"/));

    test('ordinary work passes', () => {
      assert.equal(judge('Write', { file_path: project.path('src/b.txt'), content: 'b' }), '');
      assert.equal(judge('PowerShell', { command: 'Remove-Item -Recurse -Force .\\node_modules' }), '');
    });
  });

  for (const [tool, command] of [
    ['Bash', 'git clean -f "src/my notes/plan.md"'],
    ['Bash', `rm -rf '${project.path('src/my notes')}'`],
    ['PowerShell', 'Remove-Item -Recurse ".\\SRC\\My Notes"'],
  ] as const)
    test(`undo brings back the very bytes that were rescued from: ${command}`, () => {
      const [file, text] = ['src/my notes/plan.md', `${command}\r\nmixed\n`];
      project.write(file, text);
      assert.match(judge(tool, { command }), /undo/);
      project.remove('src/my notes').exits(0, 'undo', '--last');
      assert.equal(project.read(file), text);
      project.remove('src/my notes');
    });

  test('a drive letter in lower case, as VS Code gives it, changes nothing', () => {
    const cwd = asVsCodeSpellsIt(project.dir);
    assert.match(judge('Bash', { command: 'rm -rf ../.git' }, join(cwd, 'src')), /"deny"/);
    project.write('src/draft.md', 'draft');
    assert.match(judge('Bash', { command: 'rm draft.md' }, join(cwd, 'src')), /src\/draft\.md/);
    project.remove('src/draft.md');
  });

  test("in a worktree, a role's command runs there, and a rescue takes its files", () => {
    const tree = join(project.dir, '../other tree');
    assert.equal(project.git('worktree', 'add', '--detach', tree).status, 0);
    project.write('../other tree/draft.md', 'draft');
    const read = fire('droid', 'PreToolUse', {
      input: payloadOf('Read', { file_path: 'a' }, tree),
      cwd: '../other tree',
    });
    assert.match(read.output, /no reading in .*other tree/);
    const input = payloadOf('Bash', { command: 'rm draft.md' }, tree);
    assert.match(fire('claudecode', 'PreToolUse', { input, cwd: '../other tree' }).output, /undo/);
    project.remove('../other tree/draft.md').exits(0, 'undo', '--last', '--cwd', tree);
    assert.equal(project.read('../other tree/draft.md'), 'draft');
  });

  test('a checkout with CRLF holds nothing to rescue', () => {
    assert.equal(judge('Bash', { command: 'rm -rf src' }), '');
  });

  test('the audit trail names a written file from the root, and log has the refusal', () => {
    const input = payloadOf('Write', { file_path: project.path('src/new.txt'), content: 'new' });
    project.write('src/new.txt', 'new');
    fire('claudecode', 'PostToolUse', { input });
    fire('claudecode', 'PreToolUse', shellCallOf('claudecode', FORCED_PUSH));
    fire('claudecode', 'Stop', { input: JSON.stringify({ session_id: 'one', cwd: project.dir }) });
    assert.match(project.exits(0, 'audit', '--json'), /"src\/new\.txt"/);
    assert.match(
      project.exits(0, 'log', '--brain', 'claudecode'),
      /blocked.*block-dangerous-commands|block-dangerous-commands.*blocked/,
    );
  });

  test("doctor asks an agent for its version through npm's .cmd shim", () => {
    project.write('node_modules/my bin/codex.cmd', '@echo codex-cli 99.1.2\r\n');
    const env = { Path: `${project.path('node_modules/my bin')};${pathWith(join(GIT, 'cmd'))}` };
    const { status, output } = project.cliWith({ env }, 'doctor');
    assert.equal(status, 0, output);
    assert.match(output, /99\.1\.2/);
  });

  test("doctor finds Git Bash's own programs, and says when Git Bash is absent", () => {
    project.editJson('team.role.json', (role) =>
      Object.assign(role.hooks.onBrain, { onStop: [{ command: 'bash --version' }] }),
    );
    assert.match(project.sync().exits(0, 'doctor'), /the hooks find bash/);
    const { status, output } = project.cliWith(
      { env: { Path: dirname(process.execPath), ProgramFiles: newFolder() } },
      'doctor',
    );
    assert.equal(status, 1, output);
    assert.match(output, /Git Bash was not found/);
  });
});
