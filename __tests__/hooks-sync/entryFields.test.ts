import { ANCHOR } from '../../src/adapters/claudecode/anchor';
import { dependsOnFolder } from '../../src/shell/dependsOnFolder';
import {
  declare,
  group,
  kindsOf,
  owned,
  projectWith,
  reportOf,
  syncedProject,
} from '../harness/claudeSettings';
import { type Json, SETTINGS } from '../harness/TestProject';

describe('given a field that alters when or how an owned hook runs', () => {
  test('then it is drift in Claude Code, and sync removes it but keeps notes and labels', () => {
    const added = [{ async: true }, { if: 'Bash(ls)' }, { once: true }, { args: [] }, { newKey: 1 }];
    const harmless = { statusMessage: 'Checking', description: 'ours', async: false };
    const commands = added.map((_, index) => `echo ${index}`);
    const project = projectWith(
      { onTool: commands.map((command) => declare(command, 'Bash')) },
      {
        PreToolUse: [
          group('Bash', ...commands.map((text, at) => owned(text, { ...harmless, ...added[at] }))),
        ],
      },
    );
    expect(
      reportOf(project)
        .findings.map(({ problem }: Json) => /"(\w+)"/.exec(problem)?.[1])
        .sort(),
    ).toEqual(added.flatMap(Object.keys).sort());
    project.cli('sync');
    const { async: _, ...labels } = harmless;
    expect(project.readJson(SETTINGS).hooks.PreToolUse).toEqual([
      group('Bash', ...commands.map((text, at) => owned(text, at === 0 ? labels : harmless))),
    ]);
  });

  test("then on a group, it leaves with our entry alone, and stays for someone else's", () => {
    const theirs = { type: 'command', command: 'echo theirs' };
    const project = projectWith(
      { onTool: [declare('echo a', 'Bash'), declare('echo b', 'Read')] },
      {
        PreToolUse: [
          { ...group('Bash', owned('echo a')), if: 'Bash(ls)', description: 'kept' },
          { ...group('Read', theirs, owned('echo b')), sequential: true },
        ],
      },
    );
    expect(kindsOf(project)).toEqual(['changed', 'changed']);
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks.PreToolUse).toEqual([
      { ...group('Bash', owned('echo a')), description: 'kept' },
      { ...group('Read', theirs), sequential: true },
      group('Read', owned('echo b')),
    ]);
  });

  test('then it is drift in every other agent, and sync restores the bytes', () => {
    const edits: Record<string, (config: Json) => object> = {
      '.codex/hooks.json': ({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], { async: true }),
      '.gemini/settings.json': ({ hooks }) => Object.assign(hooks.BeforeTool[0], { sequential: true }),
      '.qwen/settings.json': ({ hooks }) =>
        Object.assign(hooks.PreToolUse[0].hooks[0], { env: { PATH: '' } }),
      '.github/hooks/rhachet-hooks.json': ({ hooks }) =>
        Object.assign(Object.values<Json>(hooks)[0][0], { bash: 'true', cwd: 'docs' }),
      '.cursor/hooks.json': ({ hooks }) => Object.assign(hooks.preToolUse[0], { loop_limit: 0 }),
      '.kiro/hooks/rhachet-hooks.json': ({ hooks }) => Object.assign(hooks[0], { enabled: false }),
    };
    const project = projectWith({ onTool: [declare('echo a')] })
      .installProduct()
      .configure({ brains: ['codex', 'gemini', 'qwen', 'copilot', 'cursor', 'kiro'] });
    project.cli('sync');
    project.commitAll();
    for (const [file, edit] of Object.entries(edits)) project.editJson(file, edit);
    const found = reportOf(project).findings.map(({ kind, file }: Json) => `${kind} ${file}`);
    expect(found.sort()).toEqual(
      Object.keys(edits)
        .map((file) => `changed ${file}`)
        .sort(),
    );
    project.cli('sync');
    expect(project.git('status', '--porcelain').stdout).toBe('');
  });
});

describe('given failMode: closed', () => {
  test('then a command that guards an action blocks when it fails, until the setting goes', () => {
    const project = syncedProject({
      onTool: [
        declare('echo guard'),
        declare('echo after', '*', 'after'),
        { command: 'echo background', async: true },
        { command: 'echo lenient', onFailure: 'continue' },
      ],
      onTalk: [declare('echo prompt')],
      onStop: [declare('echo stop')],
      onBoot: [declare('echo compact', 'PreCompact')],
    });
    const open = project.read(SETTINGS);
    project.configure({ failMode: 'closed' }).cli('sync');
    const entries = Object.values<Json>(project.readJson(SETTINGS).hooks).flatMap(([{ hooks }]) => hooks);
    const closed = entries.filter(({ onFailure }) => onFailure === 'block').map(({ command }) => command);
    expect(closed.sort()).toEqual(['echo guard', 'echo prompt']);
    project.configure({ failMode: 'open' }).cli('sync');
    expect(project.read(SETTINGS)).toBe(open);
  });
});

describe('the key that stops `cd` from persisting', () => {
  test('28: is not added, nor missed, until an owned command depends on its folder', () => {
    const anywhere = [declare('"$CLAUDE_PROJECT_DIR"/guard.sh || true')];
    const project = syncedProject({ onTool: anywhere });
    expect(project.readJson(SETTINGS).env).toBeUndefined();
    project.editJson(SETTINGS, (settings) => Object.assign(settings, { env: { [ANCHOR]: '0' } }));
    expect(JSON.stringify(reportOf(project))).not.toContain(ANCHOR);

    project.editJson(SETTINGS, (settings) => Object.assign(settings, { env: undefined }));
    expect(project.useMechanic({ onStop: [declare('npm test')] }).cli('sync').stdout).toContain(ANCHOR);
    project.useMechanic({ onTool: anywhere }).cli('sync');
    expect(project.readJson(SETTINGS).env).toEqual({ [ANCHOR]: '1' });
  });

  test.each([
    './guard',
    '.claude/hooks/guard.sh --strict',
    'bin/rubocop',
    'node guard.js',
    'CI=1 npm run lint',
    'make check',
    'grep -qf hooks/banned.txt && exit 2; exit 0',
    'jq -r .prompt | grep -E -f banned',
    'grep -q secret docs/rules.md',
    'jq -e -f hooks/rule.jq || exit 2',
    'awk -f rule',
    "sed -n '1,20p' docs/rules.md",
    'python3 -m hooks.rule',
    'timeout 5 uv run python -m rule',
    'go run rule.go',
    'bash "$PWD/guard.sh"',
    'cat < notes.txt',
    'python ".claude/my hooks/guard.py"',
    'prettier --check .',
    'eslint --config=./lint.json',
    "jq -r '.tool_input.file_path' | xargs -r python3 tools/check.py",
    "bash -c 'true && ./guard'",
    'cd web && tsc',
    'echo "Rules: $(cat docs/rules.md)"',
    'echo done >> logs/hooks.txt',
    'if true; then pnpm test; fi',
    'powershell -File scripts\\guard.ps1',
  ])('%s depends on its folder', (command) => expect(dependsOnFolder([{ command }])).toBe(true));

  test.each([
    'echo "read docs/rules.md; then make tea"',
    '$CLAUDE_PROJECT_DIR/guard.sh 2>/dev/null',
    'uv run "$CLAUDE_PROJECT_DIR/.claude/guard.py"',
    '"$(git rev-parse --show-toplevel)"/scripts/guard.sh',
    '$(git rev-parse --show-toplevel)/scripts/guard.sh',
    'cd "$CLAUDE_PROJECT_DIR" && npm test',
    'make -C "$CLAUDE_PROJECT_DIR" check',
    'node ~/hooks/notify.js',
    "jq -r '.tool_input.file_path' | xargs gofmt -w",
    'git rebase origin/main',
    'grep -qf "$CLAUDE_PROJECT_DIR/banned.txt"',
    "jq -r '.tool_input.file_path' | grep -q 'src/.*\\.ts'",
    "sed 's/a/b/' | awk -F/ '{ print $1 }'",
    'python3 -m json.tool',
    'curl https://example.test/ping',
  ])('%s does not', (command) => expect(dependsOnFolder([{ command }])).toBe(false));
});
