import { renameSync, symlinkSync } from 'node:fs';
import { registry } from '../../src/adapters/registry';
import { declare, placesOf, reportOf } from '../harness/claudeSettings';
import { type Json, SETTINGS, TestProject } from '../harness/TestProject';

const LOCK = 'rhachet-hooks.lock.json';
const CODEX = '.codex/hooks.json';

const synced = (settings: object, project = new TestProject()): TestProject => {
  const onStop = [declare('echo one'), declare('echo two'), { command: 'echo', args: ['three'] }];
  project.installProduct().useMechanic({ onStop }).configure(settings);
  expect(project.cli('sync')).toMatchObject({ status: 0 });
  return project;
};

const noticesOf = (project: TestProject, ...flags: string[]): string[] =>
  reportOf(project, ...flags).notices.map(({ code }: Json) => code);

describe('disable', () => {
  test('takes what it matches out of every agent, and names a pattern that matches nothing', () => {
    const project = synced({ brains: ['claudecode', 'codex'] }).configure({ disable: ['echo t*', 'one'] });
    expect(project.cli('check').status).toBe(1);
    expect(project.cli('sync').status).toBe(0);
    expect(placesOf(project)).toEqual(['Stop * echo one']);
    expect(project.read(LOCK)).not.toMatch(/two|three/);
    expect(noticesOf(project)).toEqual(['disable-unmatched']);
    expect(reportOf(project).notices).toMatchSnapshot();
    expect(project.cli('list').stdout).toContain('turned off by "echo t*": echo two, echo three');
  });

  test("stops a built-in guard and a config's handler, and leaves their neighbours running", () => {
    const config = `export default { hooks: ['mine', 'other'].map((id) => ({ id, phase: 'before', events: ['shell:before'],
      handler: (ctx, next) => ctx.event.command === id ? ctx.results.push({ blocked: true, reason: id }) : next() })) };`;
    const project = synced(
      { roles: ['guard'], brains: ['claudecode'], disable: ['protect-*', 'mine'] },
      new TestProject().write('rhachet-hooks.config.mjs', config),
    );
    const [{ hooks }] = project.readJson(SETTINGS).hooks.PreToolUse;
    const env = { CLAUDE_PROJECT_DIR: project.dir };
    const isRefused = (command: string): boolean => {
      const call = { session_id: 's', cwd: project.dir, hook_event_name: 'PreToolUse', tool_name: 'Bash' };
      const input = JSON.stringify({ ...call, tool_input: { command } });
      const { status, stdout } = project.run('sh', ['-c', hooks[0].command], { input, env });
      return status === 2 || stdout.includes('"deny"');
    };
    expect(['echo x > .env', 'mine', 'other'].map(isRefused)).toEqual([false, false, true]);
    project.configure({ disable: [] }).cli('sync');
    expect(['echo x > .env', 'mine'].map(isRefused)).toEqual([true, true]);
  });
});

describe('an agent that the setting no longer names', () => {
  const mine = { Stop: [{ hooks: [{ type: 'command', command: 'echo mine' }] }] };

  test('is named in a notice until --prune takes our entries, and only ours, out of it', () => {
    const project = synced(
      { brains: ['claudecode', 'codex', 'gemini'] },
      new TestProject().write(CODEX, { hooks: mine }),
    );
    project.configure({ brains: ['claudecode'] });
    expect(noticesOf(project)).toEqual(['agent-dropped']);
    expect(reportOf(project).notices).toMatchSnapshot();
    project.cli('sync', '--prune', '--brains', 'claudecode');
    expect(project.read(CODEX)).toContain('rhachet-hooks');

    expect(project.cli('check', '--prune').stdout).toContain('"brains" no longer names codex');
    expect(project.cli('sync', '--prune').status).toBe(0);
    expect(project.readJson(CODEX)).toEqual({ hooks: mine });
    expect(['.gemini/settings.json', LOCK, '.rhachet-hooks'].filter((file) => project.has(file))).toEqual([]);
    expect(reportOf(project, '--prune')).toMatchObject({ status: 'in-sync', notices: [] });
  });

  test('keeps the link that its config is, and loses our entries behind it', () => {
    const project = synced({ brains: ['claudecode', 'codex'] });
    renameSync(project.path(CODEX), project.path('shared.json'));
    symlinkSync('../shared.json', project.path(CODEX));
    expect(project.configure({ brains: ['claudecode'] }).cli('sync', '--prune').status).toBe(0);
    expect([project.readJson(CODEX), project.readJson('shared.json')]).toEqual([{}, {}]);
    expect(reportOf(project, '--prune')).toMatchObject({ status: 'in-sync', notices: [] });
  });

  test('may be Claude Code, or any other', () => {
    const all = registry.list().map(({ id }) => id);
    const project = synced({ brains: all }).configure({ brains: ['codex'] });
    expect(project.cli('sync', '--prune').status).toBe(0);
    const { stdout } = project.git(
      'grep',
      '-lE',
      '--untracked',
      'rhachet-hooks|echo one',
      '--',
      ':!.rhachet-hooks',
    );
    expect(stdout.split('\n')).toEqual([CODEX, 'package.json', LOCK, '']);
    expect(reportOf(project, '--prune')).toMatchObject({ status: 'in-sync', notices: [] });
  });
});
