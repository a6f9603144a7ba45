import { SETTINGS, TestProject } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, SCRIPT } from '../health/healthKit';

test('hand-written hooks of each agent are listed with no role, and a broken one has no tick', () => {
  const project = handWritten(hooksOf(['./hooks/ok.sh', './hooks/gone.sh'])).write(
    '.codex/hooks.json',
    hooksOf(['cargo fmt']),
  );
  expect(project.cli('list').stdout).toMatchSnapshot();
});

test('no hook has a tick in an agent whose hooks are off, even where that is allowed', () => {
  const project = new TestProject()
    .useMechanic({ onStop: [{ command: 'true' }] })
    .write(SETTINGS, { disableAllHooks: true, ...hooksOf(['date']) });
  project.configure({ allowBroken: [SETTINGS] }).cli('sync');
  expect(project.cli('check').status).toBe(0);
  expect(project.cli('list').stdout.match(/^ {2}[✓✗]/gm)).toEqual(['  ✗', '  ✗']);
});

describe('a role that is bound to Claude Code and Codex', () => {
  const bound = (hook: object, settings: object = {}): TestProject => {
    const project = new TestProject()
      .installProduct()
      .useMechanic({ onStop: [hook] })
      .configure({ brains: ['claudecode', 'codex'], allowBroken: [] });
    project.write('sum.sh', `${SCRIPT}jq -r .transcript_path\n`, 0o755).write(SETTINGS, settings).cli('sync');
    return project;
  };

  test('a script that reads the transcript is said to get none in Codex', () => {
    const project = bound({ command: './sum.sh' });
    expect(checkOf(project).notices).toMatchObject([
      { kind: 'suspect', code: 'transcript-missing', message: expect.stringContaining('Codex CLI') },
    ]);
    const { stdout } = project.cli('list');
    expect(stdout).toMatch(/✓ +~ +Stop/);
    expect(stdout).toContain("it gives no transcript in Claude Code's format");
  });

  test('a hook that sets variables is said to have no effect in Codex, but not in Droid', () => {
    const project = new TestProject()
      .installProduct()
      .useMechanic({ onBoot: [{ command: 'echo "export A=1" >> "$CLAUDE_ENV_FILE"' }] })
      .configure({ brains: ['claudecode', 'codex', 'droid'] });
    project.cli('sync');
    expect(checkOf(project).notices).toMatchObject([{ code: 'env-file-ignored' }]);
    const { stdout } = project.cli('list');
    expect(stdout).toMatch(/✓ +~ +✓ +SessionStart/);
    expect(stdout).toContain('it takes no variables from $CLAUDE_ENV_FILE');
  });

  test('with Codex excepted, nothing is said', () => {
    const project = bound({ command: './sum.sh', except: ['codex'] });
    expect(checkOf(project).notices).toEqual([]);
    expect(project.cli('list').stdout).toMatch(/✓ +· +Stop/);
  });

  test('a hand-written hook of Claude Code is said to be lacking in Codex', () => {
    expect(checkOf(bound({ command: 'true' }, hooksOf(['date'])))).toMatchObject({
      status: 'in-sync',
      notices: [{ kind: 'unshared', code: 'hooks-unshared', message: expect.stringContaining('Codex CLI') }],
    });
  });
});
