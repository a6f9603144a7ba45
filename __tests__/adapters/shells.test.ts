import { delimiter } from 'node:path';
import { findGitBash } from '../../src/support/gitBash';
import { callHook, entryOf, shellCall } from '../harness/callHook';
import { declare } from '../harness/claudeSettings';
import { bindProject } from '../harness/probe';
import { TestProject } from '../harness/TestProject';

const REFUSING = { onTool: [declare('echo why >&2; exit 2')] };
const LS = shellCall('ls');
const SHELL_TOOLS = { codex: 'Bash', copilot: 'Bash', cursor: 'Shell' };

describe.each(Object.entries(SHELL_TOOLS))('%s, which calls hooks through PowerShell', (brain, tool_name) => {
  const payload = { ...LS.payload, tool_name };

  test('is refused with no exit code, and reads a payload with a byte order mark', () => {
    const project = bindProject({ brain, onBrain: REFUSING });
    const call = { ...LS, brain, payload: `\uFEFF${JSON.stringify(payload)}\r\n` };
    expect(callHook(project, call, { env: { PSModulePath: '/modules' } })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/"(deny|block)".*"why"/),
    });
  });

  (process.env.REAL_PWSH ? test : test.skip)('is refused through the real one', () => {
    const project = bindProject({ brain, onBrain: REFUSING });
    const command =
      brain === 'copilot'
        ? project.readJson('.github/hooks/rhachet-hooks.json').hooks.PreToolUse[0].powershell
        : entryOf(project, brain, 'PreToolUse');
    const args = ['-NoProfile', '-Command', command];
    const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', DOTNET_ROOT: process.env.DOTNET_ROOT };
    const call = () =>
      project.run(process.env.REAL_PWSH as string, args, { env, input: JSON.stringify(payload) });
    expect(call()).toMatchObject({ status: 0, stdout: expect.stringMatching(/"(deny|block)".*"why"/) });
    project.remove('.rhachet-hooks');
    expect(call().status).toBe(brain === 'copilot' ? 0 : 1);
  });
});

test("Qwen's entry has no quote, as it hands cmd.exe each one with a backslash", () => {
  expect(entryOf(bindProject({ brain: 'qwen', onBrain: REFUSING }), 'qwen', 'PreToolUse')).not.toMatch(
    /["'%^()<>]/,
  );
});

test.each(['commonjs', 'module'])(
  "Cline's script needs only Node, with CRLF and in a package of the type %s",
  (type) => {
    const script = '.clinerules/hooks/PreToolUse';
    const project = bindProject({ brain: 'cline', onBrain: REFUSING });
    project.editJson('package.json', (manifest) => Object.assign(manifest, { type }));
    project.write(script, project.read(script).replaceAll('\n', '\r\n'));
    const input = JSON.stringify({ tool_call: { name: 'run_commands', input: { commands: ['ls'] } } });
    const call = () =>
      JSON.parse(project.run('node', [project.path(script)], { input }).stdout.replace('HOOK_CONTROL', ''));
    expect(call()).toEqual({ cancel: true, errorMessage: 'why' });
    expect(project.cli('check').status).toBe(0);
    project.write('package.json', '<<<<<<< HEAD\n');
    expect(call()).toEqual({ cancel: true, errorMessage: 'why' });
  },
);

test('a warning refuses no tool in Kiro, whose IDE takes any exit code for a refusal', () => {
  const project = bindProject({ brain: 'kiro', onBrain: { onTool: [declare('exit 1')] } });
  const warned = (text: string): object => ({ status: 0, stdout: expect.stringContaining(text) });
  expect(callHook(project, { ...LS, brain: 'kiro' })).toMatchObject(warned('exit code 1'));
});

test('Git Bash is found from any of the folders that Git puts on the PATH, wherever it was installed', () => {
  const disk = new TestProject().write('me/Git/bin/bash.exe', '').write('wsl/bash.exe', '');
  const bash = disk.path('me/Git/bin/bash.exe');
  for (const folder of ['cmd', 'mingw64/bin', 'mingw64/libexec/git-core']) {
    disk.write(`me/Git/${folder}/git.exe`, '');
    expect(findGitBash({ PATH: [disk.path('wsl'), disk.path(`me/Git/${folder}`)].join(delimiter) })).toBe(
      bash,
    );
  }
  expect(findGitBash({ GIT_INSTALL_ROOT: disk.path('me/Git') })).toBe(bash);
  expect(findGitBash({ ProgramFiles: disk.path('me') })).toBe(bash);
  expect(findGitBash({ ProgramFiles: disk.path('me'), CLAUDE_CODE_GIT_BASH_PATH: 'chosen' })).toBe('chosen');
  expect(findGitBash({ PATH: disk.path('wsl') })).toBeUndefined();
});

test("Droid's entry, which cmd.exe reads too, finds a project in a subfolder from below it in sh", () => {
  const project = new TestProject()
    .write('apps/my web/package.json', { 'rhachet-hooks': { roles: ['guard'], brains: ['droid'] } })
    .write('apps/my web/src/keep', '');
  expect(project.cli('init', '--hooks', 'droid', '--cwd', 'apps/my web').status).toBe(0);
  const [{ command }] = project.readJson('apps/my web/.factory/hooks.json').PreToolUse[0].hooks;
  const input = JSON.stringify({ tool_name: 'Execute', tool_input: { command: 'git push --force' } });
  expect(project.run('sh', ['-c', command], { cwd: 'apps/my web/src', input }).output).toContain(
    'overwrites history',
  );
  expect(project.cli('check', '--cwd', 'apps/my web').status).toBe(0);
});
