import { homedir } from 'node:os';
import { adapterOf, callHook } from '../harness/callHook';
import { bindProject } from '../harness/probe';

const actionsOf = (brain: string, tool_name: string, tool_input: object): unknown[] =>
  adapterOf(brain)
    .decode({
      event: 'PreToolUse',
      raw: { tool_name, tool_input, cwd: '', input: { tool: tool_name, args: tool_input } },
      cwd: '/repo',
    })
    .map(({ payload }) => [payload.tool_name, payload.tool_input?.file_path ?? payload.cwd]);

const PATCH = '*** Begin Patch\n*** Add File: a\n+; cd data\n*** End Patch';
const HEREDOC = `apply_patch <<'EOF'\n${PATCH}\nEOF`;

test.each([
  ['alone, which Codex raises itself', HEREDOC, []],
  ['after one cd, likewise', `cd "a b" && ${HEREDOC}\n`, []],
  ['that is only data', `cat > notes.md <<'EOF'\nCall apply_patch with:\n${PATCH}\nEOF`, []],
  ['before another command', `${HEREDOC}\nnpm test`, ['/repo/a']],
  ['as an argument', `apply_patch '${PATCH}'`, ['/repo/a']],
  ['through a pipe', `cat <<'EOF' | apply_patch\n${PATCH}\nEOF`, ['/repo/a']],
  ['through a pipe from PowerShell', `@'\n${PATCH}\n'@ | apply_patch`.replaceAll('\n', '\r\n'), ['/repo/a']],
  ['twice', `cd 'x y'; ${HEREDOC}\ncd /z && ${HEREDOC}`, ['/repo/x y/a', '/z/a']],
])('a patch in a shell command of Codex, %s', (_how, command, files) => {
  expect(actionsOf('codex', 'Bash', { command })).toEqual([
    ['Bash', '/repo'],
    ...files.map((file) => ['Write', file]),
  ]);
});

test.each([
  ['qwen', 'monitor', { command: 'ls', directory: 'sub' }, [['Bash', '/repo/sub']]],
  ['copilot', 'Edit', { command: 'create', path: 'a', file_text: '' }, [['Write', '/repo/a']]],
  ['copilot', 'Edit', { command: 'view', path: 'a' }, [['Read', '/repo/a']]],
  ['cursor', 'Shell', { command: 'ls', cwd: '/repo/sub' }, [['Bash', '/repo/sub']]],
  ['cursor', 'StrReplace', { path: 'a', old_string: '1', new_string: '2' }, [['Edit', '/repo/a']]],
  ['cursor', 'ApplyPatch', { patch: PATCH }, [['Write', '/repo/a']]],
  ['kilo', 'background_process', { action: 'start', command: 'ls', workdir: 'sub' }, [['Bash', '/repo/sub']]],
  ['kilo', 'background_process', { action: 'logs', id: '1' }, [['background_process', '/repo']]],
  ['kilo', 'notebook_read', { path: 'a.ipynb' }, [['Read', '/repo/a.ipynb']]],
  ['codebuddy', 'Monitor', { command: 'ls' }, [['Bash', '/repo']]],
  ['pi', 'write', { path: 'file:///repo/%2Eenv' }, [['Write', '/repo/.env']]],
  ['opencode', 'write', { path: '~/.bashrc' }, [['Write', `${homedir()}/.bashrc`]]],
  ['pi', 'read', { path: '~/.netrc' }, [['Read', `${homedir()}/.netrc`]]],
  [
    'pi',
    'edit',
    { path: 'a', edits: [{ newText: '1' }, { newText: '2' }] },
    [
      ['Edit', '/repo/a'],
      ['Edit', '/repo/a'],
    ],
  ],
  ['kiro', 'read_code', { path: 'a' }, [['Read', '/repo/a']]],
  [
    'kiro',
    'read_files',
    { paths: ['a', 'b'] },
    [
      ['Read', '/repo/a'],
      ['Read', '/repo/b'],
    ],
  ],
  ['kiro', 'control_bash_process', { action: 'start', command: 'ls' }, [['Bash', '/repo']]],
  ['kiro', 'control_pwsh_process', { action: 'stop' }, [['control_pwsh_process', '/repo']]],
  [
    'kiro',
    'smart_relocate',
    { sourcePath: 'a', destinationPath: 'b' },
    [
      ['Edit', '/repo/a'],
      ['Write', '/repo/b'],
    ],
  ],
])("%s's %s reads as Claude Code's", (brain, name, input, actions) => {
  expect(actionsOf(brain, name, input)).toEqual(actions);
});

test("the guards judge the commands of Claude Code's Monitor and PowerShell tools", () => {
  const project = bindProject({ brain: 'claudecode', settings: { roles: ['guard'] } });
  for (const tool_name of ['Monitor', 'PowerShell']) {
    const payload = { tool_name, tool_input: { command: 'git push --force' } };
    expect(callHook(project, { brain: 'claudecode', event: 'PreToolUse', payload }).status).toBe(2);
  }
});

test('the guards judge the file that the pattern of a search spells out', () => {
  const settings = { roles: ['guard'], brains: ['kiro', 'copilot'] };
  const project = bindProject({ brain: 'kiro', settings }).write('.env', 'A=1\n');
  const search = (brain: string, input: object): number | null => {
    const payload = { tool_name: 'grep_search', tool_input: { query: 'A', ...input } };
    return callHook(project, { brain, event: 'PreToolUse', payload }).status;
  };
  expect(search('kiro', { includePattern: '**/.env*' })).toBe(2);
  expect(search('copilot', { includePattern: '.env' })).toBe(2);
  expect(search('kiro', { includePattern: 'notes.md', path: '.env' })).toBe(2);
  expect(search('kiro', { includePattern: 'src/**/*.ts' })).toBe(0);
});
