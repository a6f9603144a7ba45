import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, CLI, newFolder, SETTINGS, TestProject } from '../harness/TestProject';

const HAND_WRITTEN = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo done' }] }] } };

const pathWithProduct = (): string => {
  const bin = newFolder();
  symlinkSync(CLI, join(bin, 'rhachet-hooks'));
  return `${bin}:${CLEAN_ENV.PATH}`;
};

test.each([
  ['a dependency', 'npx --no-install rhachet-hooks'],
  ['a global install', 'rhachet-hooks'],
  ['a checkout', `node ${CLI}`],
])('with %s, every message spells our command as %s', (install, spelling) => {
  const project = new TestProject().write(SETTINGS, HAND_WRITTEN);
  if (install === 'a dependency') project.installProduct();
  const env = install === 'a global install' ? { PATH: pathWithProduct() } : {};
  const run = (...args: string[]): string => project.run('node', [CLI, ...args], { env }).output;

  expect(run('init')).toContain(`run: ${spelling} init --hooks\n`);
  expect(run('try', 'shell')).toContain(`: ${spelling} try shell`);
  expect(run('import')).toContain(`: ${spelling} init --hooks`);
  project.write(SETTINGS, {});
  expect(run('check')).toContain(`run: ${spelling} sync\n`);
});

test('bare init suggests import only while there are hand-written hooks to take', () => {
  const project = new TestProject();
  expect(project.cli('init').stdout).not.toContain('import');
  project.write(SETTINGS, HAND_WRITTEN);
  expect(project.cli('init').stdout).toMatch(/to move 1 hand-written hook .* import\n/);
  project.cli('import');
  expect(project.cli('init').stdout).not.toContain('import');
});

test('init explains, once, what Copilot adds to the entries of Claude Code', () => {
  const project = new TestProject().write(SETTINGS, HAND_WRITTEN);
  project.cli('import');
  const bind = (agent: string): string => project.cli('init', '--hooks', agent).stdout;
  expect(bind('claudecode')).not.toContain('exit 0');
  expect(bind('copilot')).toMatch(/gain a prefix.*"powershell": "exit 0"`\. This switches no hook off/);
  expect(bind('codex')).not.toContain('switches no hook off');
});

test.each([
  ['a setting', { sandbox: true }, {}],
  ["a setting's value", { failMode: 'ask' }, {}],
  ['an agent', { brains: ['newcomer'] }, {}],
  ['a built-in role', { roles: ['sentinel'] }, {}],
  ['an event', {}, { onDream: [{ command: 'true' }] }],
  ['a field', {}, { onStop: [{ command: 'true', retries: 2 }] }],
  ["a field's value", {}, { onStop: [{ command: 'true', shell: 'fish' }] }],
])('%s from a newer version says to upgrade', (_what, settings, onBrain) => {
  const project = new TestProject()
    .write('team.role.json', {
      slug: 'team',
      hooks: { onBrain: { onBoot: [{ command: 'true' }], ...onBrain } },
    })
    .configure({ roles: ['./team.role.json'], brains: ['claudecode'], ...settings });
  expect(project.cli('check').output).toContain('from a newer version, upgrade rhachet-hooks');
});

test('init says which part of its command is missing', () => {
  const project = new TestProject();
  expect(project.cli('init', '--roles', 'guard', '--hooks').stderr).toMatch(
    /nothing to bind\n.* init --roles guard --hooks claudecode codex`\n$/,
  );
  expect(project.write(SETTINGS, HAND_WRITTEN).cli('init', '--hooks', 'codex').stderr).toMatch(
    /nothing to bind\n.* import`.* init --roles guard --hooks codex`\n$/,
  );
});

test('where other agents are bound, init adds to the lists and import points at sync', () => {
  const project = new TestProject().write(SETTINGS, HAND_WRITTEN);
  project.cli('init', '--roles', 'guard', '--hooks', 'claudecode', 'codex');
  expect(project.cli('init', '--hooks', 'gemini').stdout).toContain('brains now also gemini');
  expect(project.cli('import').stdout).toMatch(/other bound agents with: .* sync\n$/);
});

test('try names the auditor that it leaves out, and doctor what its sinks lack', () => {
  const audit = { agentfs: true, beads: true, sinks: ['./gone.ts'] };
  const project = new TestProject().configure({ roles: ['auditor'], brains: ['claudecode'], audit }).sync();
  expect(project.cli('try', 'boot').stdout).toContain('the auditor also briefs the agent');
  expect(project.cli('doctor').stdout.match(/(?<=audit sink ")[^"]+/g)).toEqual([
    'agentfs',
    'beads',
    './gone.ts',
  ]);
  expect(project.write('gone.ts', '').cli('doctor').stdout).not.toContain('gone.ts');
});

test('a case that fails for a hook that was not played says what to do', () => {
  const cases = [{ try: ['shell', 'ls'], expect: 'blocked' }];
  const role = { slug: 'gate', hooks: { onBrain: { onTool: [{ command: 'exit 2', except: ['codex'] }] } } };
  const settings = { roles: ['./gate'], brains: ['claudecode', 'codex'] };
  const project = new TestProject()
    .write('.codex/hooks.json', {
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] },
    })
    .write('gate/gate.role.json', role)
    .write('rhachet-hooks.test.json', { cases });
  expect(project.configure(settings).sync().cli('test').stdout).toContain(
    'give the case "except": ["codex"]',
  );
  project.remove('rhachet-hooks.test.json').write('gate/rhachet-hooks.test.json', { cases });
  expect(project.cli('test').stdout).not.toContain('"skip"');
  expect(
    project
      .configure({ ...settings, disable: ['exit 2'] })
      .sync()
      .cli('test').stdout,
  ).toContain('under "skip"');
});

test('undo says when nothing was ever saved, and uninstall names what stays', () => {
  const project = new TestProject().write(SETTINGS, HAND_WRITTEN);
  project.cli('import');
  project.cli('init', '--roles', 'guard', '--hooks', 'claudecode');
  expect(project.cli('undo').stdout).toContain('nothing is saved');
  const input = JSON.stringify({
    session_id: 's',
    cwd: project.dir,
    hook_event_name: 'UserPromptSubmit',
    prompt: 'go',
  });
  project.run('node', ['.rhachet-hooks/run', 'claudecode', 'UserPromptSubmit'], { input });
  const { stdout } = project.cli('uninstall');
  expect(stdout).toContain('your own files stay: team.role.json\n');
  expect(readdirSync(/until you delete (.*)/.exec(stdout)?.[1] ?? '')).toContain('contents');
});
