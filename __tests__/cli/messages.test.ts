import { symlinkSync } from 'node:fs';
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
