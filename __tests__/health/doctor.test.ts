import { callHook, shellCall } from '../harness/callHook';
import { asInstalled, CLEAN_ENV, type Json, newFolder, SETTINGS, TestProject } from '../harness/TestProject';
import { handWritten, hooksOf, ROOT, SCRIPT } from './healthKit';

const LOCAL = '.claude/settings.local.json';

// Codex 0.177.4 gave these hashes for our entry before a tool, and for the hook `atStart`.
const HASH_OF_OURS = 'sha256:b491f32a41aef92e3612f61c6a268cff5671bb5683b05008a50d4768d0843ab9';
const HASH_OF_TRUE = 'sha256:5cf3c18877af7ac7bcbfd6c98e01b3fedccf2c8c6cb4d2cf6b320a22f7703897';

/** a home folder with these files; its `bin` leads the PATH */
const homeWith = (files: Record<string, string | object> = {}): TestProject => {
  const home = new TestProject({}, newFolder('home-'));
  for (const [file, content] of Object.entries(files)) home.write(file, content, 0o755);
  return home;
};

/** each check as one line, after the exit code */
const doctorOf = (project: TestProject, { home = homeWith(), cwd = '.' } = {}): string => {
  const env = { HOME: home.dir, PATH: `${home.path('bin')}:${CLEAN_ENV.PATH}` };
  const { status, stdout } = project.cliWith({ env, cwd }, 'doctor', '--json');
  const lines = JSON.parse(stdout).checks.map(
    ({ status, topic, code, message, fix }: Json) => `${status} ${topic}: ${message} (${fix}) ${code}`,
  );
  return [`exit ${status}`, ...lines].join('\n');
};

const atStart = hooksOf(['true'], { event: 'SessionStart', matcher: '*', name: 'hello' });

test('it names each program that a hook or its script lacks, and runs no hook', () => {
  const script =
    '#!/bin/sh\ntouch ran\nsay() { echo "$1"; }\nsay "$(no-such-parser .a)"\nif [ -n "$A" ]; then no-such-bell; fi\n';
  const project = handWritten(
    hooksOf([`${ROOT}/hooks/guard.sh`, './node_modules/.bin/lint', './hooks/other']),
  ).write('hooks/guard.sh', script, 0o755);
  const { status, stdout } = project
    .write('hooks/other', '#!/usr/bin/env no-such-language\n', 0o755)
    .cli('doctor', '--brains', 'claude');
  expect(status).toBe(1);
  expect(asInstalled(stdout.slice(0, stdout.indexOf('Claude Code')))).toMatchSnapshot();
  expect(project.has('ran')).toBe(false);
});

test('a role that is not installed, then not linked, then whose script lacks a program', () => {
  const command = 'echo rhachet run --repo acme --role mechanic --init guard';
  const project = new TestProject().useMechanic({ onStop: [{ command }] }).write(SETTINGS, {});
  project.cli('sync');
  expect(doctorOf(project)).toMatch(
    /^exit 1.*role=mechanic is not linked.*rhachet init --roles acme\/mechanic/s,
  );
  project.write('.agent/repo=acme/role=mechanic/inits/guard.sh', 'no-such-parser\n');
  expect(doctorOf(project)).toContain('no-such-parser is not on the PATH');
  expect(doctorOf(project.remove('node_modules'))).toMatch(/^exit 1\nproblem project: .*not installed/);
});

describe('faults that users of other tools have reported', () => {
  test.each<[string, string, string | object]>([
    [SETTINGS, LOCAL, { disableAllHooks: true }],
    [SETTINGS, '~/.claude/settings.json', { disableAllHooks: true }],
    ['.github/hooks/a.json', '~/.copilot/settings.json', { disableAllHooks: true }],
    ['.codex/hooks.json', '~/.codex/config.toml', '[features]\nhooks = false\n'],
    ['.gemini/settings.json', '~/.gemini/settings.json', { hooksConfig: { disabled: ['hello'] } }],
  ])('the hooks of %s, switched off in %s', (config, personal, content) => {
    const [project, home] = [handWritten(atStart, config).commitAll(), homeWith()];
    expect(doctorOf(project, { home })).toMatch(/^exit 0/);
    (personal[0] === '~' ? home : project).write(personal.replace('~/', ''), content);
    expect(doctorOf(project, { home })).toMatch(
      new RegExp(`^exit 1.*\nproblem [\\w ]+: ${personal}:\\d`, 's'),
    );
  });

  test("the project's own setting overrides the user's", () => {
    const home = homeWith({ [SETTINGS]: { disableAllHooks: true } });
    expect(doctorOf(handWritten({ ...atStart, disableAllHooks: false }), { home })).toMatch(/^exit 0/);
  });

  test("in a monorepo's package, Claude Code loads no hook of the root", () => {
    const project = handWritten(atStart).write('package.json', {}).write('packages/a/package.json', {});
    expect(doctorOf(project, { cwd: 'packages/a' })).toMatch(
      /problem Claude Code: .*packages\/a.* agent-in-subfolder/,
    );
  });

  test('a personal copy of a shared hook is named, and fires twice once the shared text has our prefix', () => {
    const project = new TestProject()
      .installProduct()
      .useMechanic({ onStop: [{ command: 'TOKEN=hush date' }] })
      .write(SETTINGS, {});
    project.write(LOCAL, hooksOf(['TOKEN=hush date'], { event: 'Stop' })).cli('sync');
    expect(doctorOf(project)).toMatch(
      /settings.local.json:7 repeats the hook at .claude\/settings.json:\d+; it runs once/,
    );
    project.configure({ brains: ['claudecode', 'copilot'] }).cli('sync');
    const report = doctorOf(project);
    expect(report).toMatch(/settings.local.json:7 repeats the hook .* fires twice/);
    expect(report).not.toContain('hush');
  });
});

test("an agent's version, trust, approvals and last hook are notes at most", () => {
  const project = new TestProject()
    .installProduct()
    .useMechanic({ onTool: [{ command: 'true' }] })
    .configure({ brains: ['codex'] });
  project.cli('sync');
  const home = homeWith({ 'bin/codex': `${SCRIPT.replace('exit 0', 'echo codex-cli 0.9.0')}` });
  expect(doctorOf(project, { home })).toMatch(
    /^exit 0.*runs the runtime.*0\.9\.0.*agent-outdated(?!.*agent-outdated).*agent-untrusted.*agent-never-fired/s,
  );

  const trusted = `[projects."${project.dir}"]\ntrust_level = "trusted"\n`;
  expect(doctorOf(project, { home: home.write('.codex/config.toml', trusted) })).toContain(
    'approve 1 hook in /hooks',
  );
  const approve = (hash: string): unknown =>
    home.write(
      '.codex/config.toml',
      `${trusted}[hooks.state."${project.path('.codex/hooks.json')}:pre_tool_use:0:0"]\ntrusted_hash = "${hash}"\n`,
    );
  approve(HASH_OF_TRUE);
  expect(doctorOf(project, { home })).toContain('approve 1 hook in /hooks, under PreToolUse');
  approve(HASH_OF_OURS);
  callHook(project, { brain: 'codex', ...shellCall('ls') });
  expect(doctorOf(project, { home })).toMatch(
    /^exit 0.*it trusts this project.*last fired a hook at .*PreToolUse/s,
  );

  const oldNode = homeWith({ 'bin/node': SCRIPT.replace('exit 0', 'echo v16.20.2') });
  expect(
    doctorOf(project, {
      home: homeWith({ 'bin/node': SCRIPT.replace('exit 0', '[ $1 = -e ] || echo v18.0.0') }),
    }),
  ).toMatch(/^exit 0/);
  expect(doctorOf(project, { home: oldNode })).toMatch(/^exit 1.*node 16.20.2.*node-unusable/s);
});

test.each([
  ['2.1.100', 'PostToolBatch', /^exit 1.*discards all of .claude.settings.json.*2\.1\.118 or later/s],
  ['2.1.331', 'PreSkillShellCommand', /^exit 1.*stops each start at a warning.*2\.1\.332 or later/s],
  ['2.1.332', 'PreSkillShellCommand', /^exit 0(?!.*agent-outdated)/s],
  ['2.1.100', 'PreToolUse', /^exit 0(?!.*agent-outdated)/s],
  ['2.1.99', 'PreToolUse', /^exit 0.*older than 2\.1\.100.*agent-outdated/s],
])('Claude Code %s with a hook at %s', (version, event, expected) => {
  const home = homeWith({ 'bin/claude': SCRIPT.replace('exit 0', `echo ${version}`) });
  expect(doctorOf(handWritten(hooksOf(['true'], { event })), { home })).toMatch(expected);
});

test('an older Claude Code ignores the switch that failMode closed sets', () => {
  const project = handWritten(hooksOf(['true'], { onFailure: 'block' }));
  const home = homeWith({ 'bin/claude': SCRIPT.replace('exit 0', 'echo 2.1.285') });
  expect(doctorOf(project, { home })).toMatch(/ignores "onFailure".*2\.1\.296/);
});

test('the commit hook is absent, set up, or not switched on in a clone', () => {
  const project = new TestProject()
    .installProduct()
    .useMechanic({ onStop: [{ command: 'true' }] })
    .write(SETTINGS, {});
  project.cli('sync');
  expect(doctorOf(project)).toContain('commit-hook-missing');
  project.cli('init', '--hooks');
  expect(doctorOf(project)).toContain('ok project: the commit hook is set up');
  project.write('.husky/pre-commit', project.read('.git/hooks/pre-commit')).remove('.git/hooks/pre-commit');
  expect(doctorOf(project)).toMatch(/husky.*commit-hook-off/);
});

test('with nothing installed, it still names a broken hook', () => {
  const project = new TestProject().useMechanic({ onStop: [{ command: 'true' }] });
  project.write(SETTINGS, hooksOf(['hooks/gone.sh'])).cli('sync');
  expect(doctorOf(project.remove('node_modules'))).toMatch(/project-unreadable.*gone.sh.*script-missing/s);
});

test("a node that prints a line of its own would spoil a guard's answer", () => {
  const project = handWritten({}).write('rhachet-hooks.json', { roles: ['guard'] });
  project.cli('sync');
  const home = homeWith({ 'bin/node': `#!/bin/sh\necho Using Node\nexec ${process.execPath} "$@"\n` });
  expect(doctorOf(project)).toContain('runs the runtime');
  expect(doctorOf(project, { home })).toMatch(/^exit 1.*node-unusable/s);
});

test('in a worktree, Claude Code and Codex go by what was trusted in the main checkout', () => {
  const project = handWritten(atStart).write('.codex/hooks.json', atStart).commitAll();
  const tree = newFolder('tree-');
  project.git('worktree', 'add', '-q', tree);
  const home = homeWith({
    'bin/claude': SCRIPT,
    'bin/codex': SCRIPT,
    '.claude.json': { projects: { [project.dir]: { hasTrustDialogAccepted: true } } },
    '.codex/config.toml': `[projects."${project.dir}"]\ntrust_level = "trusted"\n[hooks.state."${project.dir}/.codex/hooks.json:session_start:0:0"]\ntrusted_hash = "${HASH_OF_TRUE}"\n`,
  });
  const worktree = new TestProject({}, tree).remove('package.json');
  expect(doctorOf(worktree, { home }).match(/it trusts this project/g)).toHaveLength(2);
});
