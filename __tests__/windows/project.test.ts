import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CLI, SETTINGS } from '../harness/TestProject';
import { IS_WINE, WindowsProject } from './WindowsProject';

const ROLE = 'team.role.json';
const HAND_WRITTEN = {
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './hooks/check.sh' }] }] },
};

describe('from hand-written hooks to uninstall, in one project', () => {
  const project = new WindowsProject().installProduct();
  const declareAtStop = (command: string): void =>
    void project.editJson(ROLE, (role) => Object.assign(role.hooks.onBrain, { onStop: [{ command }] }));

  test('check takes modes and line ends from git, and not from the checkout', () => {
    project.write(SETTINGS, HAND_WRITTEN).write('hooks/check.sh', '#!/bin/sh\nexit 0\n').checkOutAfresh();
    assert.match(project.exits(1, 'check'), /hooks\/check\.sh.*not executable/);
    project.git('update-index', '--chmod=+x', 'hooks/check.sh');
    project.commitAll().exits(0, 'check');
  });

  test('import and init write portable paths, and keep CRLF', () => {
    project.exits(0, 'import');
    project.exits(0, 'init', '--roles', 'guard', '--hooks', 'claudecode', 'codex', 'cline', 'opencode');
    assert.deepEqual(project.readJson('package.json')['rhachet-hooks'].roles, [`./${ROLE}`, 'guard']);
    for (const file of [SETTINGS, 'package.json']) assert.doesNotMatch(project.read(file), /[^\r]\n/, file);
    for (const file of ['rhachet-hooks.lock.json', '.codex/hooks.json', '.git/hooks/pre-commit'])
      assert.doesNotMatch(project.read(file), /\w\\+\w|my app/, file);
  });

  test('a fresh checkout with CRLF is in sync, and sync leaves it alone', () => {
    project.checkOutAfresh().exits(0, 'check');
    assert.equal(project.sync().changes(), '');
  });

  test("pre-commit stages Cline's script as executable, though Windows has no such mode", () => {
    declareAtStop('echo first');
    project.git('add', ROLE);
    project.exits(0, 'pre-commit');
    assert.match(project.git('ls-files', '--stage', '.clinerules/hooks/TaskComplete').stdout, /^100755 /);
    assert.equal(project.git('diff', '--name-only').stdout, '');
    project.commitAll().exits(0, 'check');
  });

  test('git commit runs the hook, which carries the fix', () => {
    const cli = CLI.replaceAll('\\', '/');
    project.write('node_modules/.bin/rhachet-hooks', `#!/bin/sh\nexec node '${cli}' "$@"\n`);
    // bash hangs under Wine where it forks, as the line that init writes does
    if (IS_WINE)
      project.write(
        '.git/hooks/pre-commit',
        `#!${process.execPath.replaceAll('\\', '/')}\nprocess.argv[2] = 'pre-commit'; require('${cli}');\n`,
      );
    declareAtStop('echo second');
    const { status, output } = project.git('commit', '-am', 'change a hook');
    assert.equal(status, 0, output);
    assert.match(project.git('show', `HEAD:${SETTINGS}`).stdout, /echo second/);
    assert.equal(project.changes(), '');
  });

  test('pre-commit stops the commit that breaks a hook', () => {
    project.git('mv', 'hooks/check.sh', 'hooks/other.sh');
    assert.match(project.exits(1, 'pre-commit'), /hooks\/check\.sh/);
    project.git('mv', 'hooks/other.sh', 'hooks/check.sh');
  });

  test('uninstall gives the hand-written hook back, and leaves no runtime', () => {
    project.exits(0, 'uninstall');
    assert.deepEqual(project.readJson(SETTINGS).hooks.PreToolUse, HAND_WRITTEN.hooks.PreToolUse);
    for (const path of ['.rhachet-hooks', 'rhachet-hooks.lock.json', '.codex', '.clinerules'])
      assert.equal(project.has(path), false, path);
  });
});

test('the fix that check prints runs in cmd.exe, for a role package and a folder with a space', () => {
  const project = new WindowsProject().useMechanic({ onBoot: [{ command: 'echo hi' }] }).write(SETTINGS, {});
  const { status, output } = project.cliWith({ cwd: '..' }, 'check', '--cwd', project.dir);
  assert.equal(status, 1, output);
  const fixed = project.cmd(/node .* sync --cwd ".*"/.exec(output)?.[0] ?? assert.fail(output), {
    cwd: '..',
  });
  assert.equal(fixed.status, 0, fixed.output);
  project.exits(0, 'check');
});

test('a config in TypeScript, with a module of its own, runs in a workspace', () => {
  const config = `import { defineConfig, hook } from 'rhachet-hooks';
import { reason } from './lib/reason';
const refuse = (ctx: any) => void ctx.results.push({ blocked: true, reason });
export default defineConfig({ hooks: [hook().id('no').on('shell:before').do(refuse).build()] });`;
  const project = new WindowsProject()
    .installProduct()
    .write('apps/my web/package.json', {
      devDependencies: { 'rhachet-hooks': '*' },
      'rhachet-hooks': { brains: ['droid'] },
    })
    .write('apps/my web/lib/reason.ts', "export const reason: string = 'not today';\r\n")
    .write('apps/my web/rhachet-hooks.config.ts', config)
    .sync('--cwd', 'apps\\my web');
  const [{ command }] = project.readJson('apps/my web/.factory/hooks.json').PreToolUse[0].hooks;
  const input = JSON.stringify({ tool_name: 'Execute', tool_input: { command: 'dir' } });
  assert.match(project.cmd(command, { cwd: 'apps/my web', input }).output, /not today/);
});
