import type { Problem } from '../../src/domain/Problem';
import { examineHooks } from '../../src/health/examineHooks';
import { openFolder } from '../../src/support/folder';
import { type Json, SETTINGS } from '../harness/TestProject';
import { handWritten, hooksOf, ROOT, SCRIPT } from './healthKit';

const project = handWritten({})
  .write('.gitignore', 'node_modules\n/generated/\n')
  .write('hooks/plain.sh', SCRIPT)
  .write('hooks/plain.ps1', 'exit 0\n')
  .write('hooks/crlf.sh', '#!/bin/sh\r\nif true; then\r\n  :\r\nfi\r\n', 0o755)
  .write('hooks/crlf-short.sh', 'date\r\n')
  .write('hooks/crlf.py', '#!/usr/bin/env python3\r\nprint(1)\r\n', 0o755)
  .write('hooks/crlf-uv.py', '#!/usr/bin/env -S uv run --script\r\nprint(1)\r\n', 0o755)
  .write('hooks/stdin.sh', '#!/bin/sh\njq . < /dev/stdin\n', 0o755)
  .write('hooks/env.sh', '#!/bin/sh\nprettier "$CLAUDE_FILE_PATH"\n', 0o755)
  .write('hooks/with space.sh', SCRIPT, 0o755)
  .write('.claude/beside.sh', SCRIPT, 0o755)
  .write('.cursor/beside.sh', SCRIPT, 0o755)
  .write('hooks/.gitignore', '*.built.js\n')
  .write('package.json', { scripts: { postinstall: 'cp -r node_modules/kit/hooks ./kit && tsc > made.js' } })
  .write('.git/info/exclude', 'mine.sh\n');
project.run('ln', ['-s', 'nothing.sh', 'hooks/dangling.sh']);
project.run('ln', ['-s', '.venv/hooks', 'linked']);
project.commitAll();

const issuesOf = async (config: Json, file: string = SETTINGS): Promise<Problem[]> => {
  const text = typeof config === 'string' ? config : JSON.stringify(config);
  const folder = openFolder({ root: project.dir });
  const [, home = '', name = ''] = /(.*)\/(.*)/.exec(file) ?? [];
  const { hooks, configIssues } = await examineHooks({
    snapshot: {
      root: project.dir,
      read: async (path) => (path === file ? text : folder.read(path)),
      list: async (path) => (path === home ? [name] : null),
    },
    source: 'folder',
    roles: [],
    bound: [],
    isBoundOnly: false,
    allowBroken: [],
  });
  expect(hooks.length + configIssues.length).toBeGreaterThan(0);
  return [...configIssues, ...hooks.flatMap(({ issues }) => issues)];
};

/** the worst verdict, and all that is said */
const verdictOf = async (config: Json, file?: string): Promise<string> => {
  const issues = await issuesOf(config, file);
  const verdict = issues.some(({ kind }) => kind === 'broken')
    ? 'broken'
    : issues.length > 0
      ? 'suspect'
      : 'fine';
  return [verdict, ...issues.flatMap(({ message, fix }) => [message, fix])].join(' | ');
};

const says = (verdict: string, text = ''): unknown =>
  expect.stringMatching(new RegExp(`^${verdict}.*${text.replace(/[$()*+.?[\]|]/g, '\\$&')}`));

test.each<[string, string, string?]>([
  ['broken', './hooks/okk.sh', 'did you mean "ok.sh"'],
  ['broken', './Hooks/OK.sh', 'write hooks/ok.sh'],
  ['broken', `bash "\${CLAUDE_PROJECT_DIR:-.}/hooks/gone.sh"`],
  ['broken', '/usr/bin/python3 -u "$(git rev-parse --show-toplevel)/hooks/gone.py"'],
  ['broken', 'uv run --frozen --with rich python hooks/gone.py'],
  ['broken', 'npx -y tsx hooks/gone.ts'],
  ['broken', 'A=1 timeout 5 env B=2 node --no-warnings hooks/gone.mjs'],
  ['broken', 'pwsh -NoProfile -ExecutionPolicy Bypass -File hooks/gone.ps1'],
  ['broken', `bash -lc 'TOP="$(git rev-parse --show-toplevel 2>/dev/null || pwd)"; "$TOP/hooks/gone.sh"'`],
  ['broken', `cd ${ROOT}/hooks && ./gone.sh`, 'hooks/gone.sh'],
  ['broken', 'jq -r .tool_input.file_path | xargs -r hooks/gone.sh'],
  ['broken', './hooks/ok.sh && ./hooks/gone.sh'],
  ['broken', './hooks/gone.sh || exit 2'],
  ['broken', './hooks/plain.sh || true', 'git add --chmod=+x hooks/plain.sh'],
  ['broken', './hooks/crlf.py', 'CRLF'],
  ['broken', 'bash hooks/crlf.sh', 'CRLF'],
  ['broken', 'if true; then date', 'cannot parse'],
  ['broken', `sh -c 'echo "open'`, 'cannot parse'],
  ['broken', 'command -v node >/dev/null && node hooks/gone.js'],
  ['broken', 'mkdir -p logs; cat | python3 hooks/gone.py'],
  ['broken', `cd ${ROOT} || exit 0; hooks/gone.sh`],
  ['broken', 'hooks/dangling.sh'],
  ['broken', 'hooks/mine.sh'],
  ['broken', 'pwsh -File hooks/Plain.ps1', 'spelt'],
  ['suspect', 'powershell -File hooks/Plain.ps1', 'spelt'],
  ['suspect', 'npx tsc -p tools && node tools/hook.js'],
  ['suspect', 'gcc a.c -o tools/hook && tools/hook'],
  ['suspect', 'cd tools 2>/dev/null || exit 0; ./run.sh'],
  ['suspect', 'kit/guard.sh', 'setup step'],
  ['suspect', 'node made.js', 'setup step'],
  ['suspect', 'powershell -File D:/work/app/x.ps1', "one person's folder"],
  ['suspect', 'bash /home/$USER/app/x.sh', "one person's folder"],
  ['fine', 'source virtualenvwrapper.sh'],
  ['fine', 'bash hooks/pl*.sh'],
  ['fine', 'node hooks/a.built.js; linked/guard.sh'],
  ['suspect', './hooks/gone.sh 2>/dev/null || true'],
  ['suspect', 'npm run build && node lib/hook.js'],
  ['suspect', 'node dist/hook.js'],
  ['suspect', 'sh hooks/crlf-short.sh', 'may fail'],
  ['suspect', '$CLAUDE_PROJECT_DIR/hooks/ok.sh', 'not quoted'],
  ['suspect', `"\${CLAUDE_PLUGIN_ROOT}/x.sh"`, 'does not set'],
  ['suspect', 'bash ~/hooks/x.sh', 'home folder'],
  ['suspect', 'node C:\\Users\\sam\\x.js', "one person's folder"],
  ['suspect', './hooks/stdin.sh', '/dev/stdin'],
  ['suspect', './hooks/env.sh', 'no agent sets'],
  ['fine', `${ROOT}/"hooks/with space.sh"`],
  ['fine', 'python3 hooks/crlf.py && ./hooks/crlf-uv.py'],
  ['fine', 'hooks/plain.ps1'],
  ['fine', './hooks/plain.sh || sh hooks/plain.sh'],
  ['fine', 'chmod +x hooks/*.sh; ./hooks/plain.sh'],
  ['fine', 'test -f hooks/gone.sh || exit 0; sh hooks/gone.sh'],
  ['fine', 'if [[ -x hooks/gone.sh ]]; then hooks/gone.sh; fi'],
  ['fine', 'command -v ./gone >/dev/null && ./gone'],
  ['fine', 'for f in hooks/*.sh; do sh "$f"; done'],
  ['fine', 'echo date > run.sh; sh run.sh'],
  ['fine', 'cd "$SOMEWHERE" && ./gone.sh'],
  ['fine', 'if [ -n "$A" ]; then cd hooks; fi; ./ok.sh'],
  ['fine', '(cd hooks && ./ok.sh); hooks/ok.sh'],
  ['fine', 'uv run --directory tools gone.py'],
  ['fine', 'python -m tools.gone && python -c "import a.py" && node hooks/gone && npx owner/repo'],
  ['fine', 'docker exec app ./gone.sh; ssh host ./gone.sh'],
  ['fine', './generated/hook && .venv/bin/ruff check && bash .agent/repo=a/role=b/x.sh && ../outside.sh'],
  ['fine', 'eslint src/gone.js > logs/new.txt'],
  ['fine', 'if (Test-Path x.ps1) { & ./x.ps1 }'],
  ['fine', 'powershell -File .claude\\hooks\\gone.ps1'],
  ['fine', 'jq -r .a | { read FILE_PATH; echo "$FILE_PATH"; }'],
  ['fine', 'curl https://example.test/home/page src/home/index.ts'],
])('%s: %s', async (...[verdict, command, text]) => {
  expect(await verdictOf(hooksOf([command]))).toEqual(says(verdict, text));
});

const [CODEX, GEMINI, DROID, COPILOT] = [
  '.codex/hooks.json',
  '.gemini/settings.json',
  '.factory/settings.json',
  '.github/hooks/a.json',
];

test.each<[string, Json, string, string]>([
  ['broken', { event: 'PreTooluse' }, SETTINGS, 'rename it to "PreToolUse"'],
  ['broken', { event: 'SesionStart' }, SETTINGS, 'rename it to "SessionStart"'],
  ['broken', { event: 'PreToolUse' }, GEMINI, 'rename it to "BeforeTool"'],
  ['suspect', { event: 'PreCommit' }, SETTINGS, 'versions of Claude Code that we know'],
  ['suspect', { event: 'CwdChanged' }, CODEX, ''],
  ['suspect', { event: 'PreToolUse' }, '.cursor/hooks.json', 'rename it to "preToolUse"'],
  ['fine', { event: 'preToolUse', matcher: 'bash' }, COPILOT, ''],
  ['broken', { matcher: 'write|edit' }, SETTINGS, 'write "Write"'],
  ['broken', { matcher: '^bash$' }, SETTINGS, 'write "Bash"'],
  ['broken', { matcher: 'Writ' }, SETTINGS, 'write "Write"'],
  ['broken', { matcher: 'Write Edit' }, SETTINGS, '"|" between'],
  ['broken', { matcher: 'tool == "Bash"' }, SETTINGS, ''],
  ['broken', { matcher: 'Edit(*.ts)|Write(*.ts)' }, SETTINGS, 'permission rule'],
  ['broken', { matcher: '*.ts' }, SETTINGS, 'no valid regular expression'],
  ['broken', { event: 'SessionStart', matcher: 'PostCompact' }, SETTINGS, 'write "compact"'],
  ['broken', { event: 'BeforeTool', matcher: 'Write|Edit' }, GEMINI, 'write "write_file"'],
  ['broken', { matcher: 'Bash' }, DROID, 'write "Execute"'],
  ['broken', { event: 'Stop', if: 'Bash(git *)' }, SETTINGS, '"if"'],
  ['suspect', { matcher: 'Write|edit' }, SETTINGS, 'only in part'],
  ['suspect', { matcher: 'mcp__github' }, SETTINGS, 'mcp__github__.*'],
  ['fine', { matcher: 'Bash(.*)' }, SETTINGS, ''],
  ['fine', { matcher: 'Write, Edit' }, SETTINGS, ''],
  ['fine', { matcher: '^(?!Read$).*' }, SETTINGS, ''],
  ['fine', { matcher: 'SomeToolOfNextYear' }, SETTINGS, ''],
  ['fine', { matcher: 'Bash|bash' }, SETTINGS, ''],
  ['fine', { event: 'Stop', matcher: 'whatever' }, SETTINGS, ''],
  ['fine', { event: 'BeforeTool', matcher: 'file' }, GEMINI, ''],
  ['fine', { matcher: 'Write|Create' }, DROID, ''],
  ['fine', { timeout: 3600 }, SETTINGS, ''],
  ['suspect', { event: 'AfterAgent', timeout: 30 }, GEMINI, 'write 30000'],
  ['broken', { event: 'Stop', timeout: '5' }, SETTINGS, '"timeout"'],
  ['broken', { command: 'node', args: [`\${CLAUDE_PROJECT_DIR}/gone.js`] }, SETTINGS, 'gone.js'],
  ['fine', { command: 'echo', args: ['"open'] }, SETTINGS, ''],
  ['fine', { command: './gone.ps1 (', shell: 'powershell' }, SETTINGS, ''],
  ['fine', { command: './hooks/plain.sh' }, COPILOT, ''],
  ['broken', { command: './beside.sh' }, SETTINGS, 'write .claude/beside.sh'],
  ['suspect', { command: './beside.sh', event: 'stop' }, '.cursor/hooks.json', 'write .cursor/beside.sh'],
  ['fine', { command: undefined, bash: './ok.sh', cwd: 'hooks' }, COPILOT, ''],
  ['suspect', { command: `${ROOT}/hooks/gone.sh` }, CODEX, 'Codex CLI does not set $CLAUDE_PROJECT_DIR'],
])('%s: %j in %s', async (verdict, fields, file, text) => {
  expect(await verdictOf(hooksOf(['true'], fields), file)).toEqual(says(verdict, text));
});

const SOUND = hooksOf(['true'], { event: 'SessionStart', matcher: '*' });
const TOML = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = ';

test.each<[string, string, Json, string]>([
  ['broken', SETTINGS, { hooks: { Stop: [{ type: 'command', command: 'true' }] } }, 'must be in a group'],
  ['broken', CODEX, { ...SOUND, version: 1 }, 'the key "version"'],
  ['broken', CODEX, `\uFEFF${JSON.stringify(SOUND)}`, 'byte order mark'],
  ['broken', CODEX, JSON.stringify(SOUND).slice(0, -1), 'not valid JSON'],
  ['suspect', COPILOT, `${JSON.stringify(SOUND).slice(0, -1)},}`, 'trailing comma'],
  ['broken', '.factory/hooks.json', SOUND, 'move the events to the top'],
  ['broken', '.codex/config.toml', `${TOML}"./gone.sh"`, 'gone.sh'],
  ['fine', '.codex/config.toml', `${TOML}"true"\n[features]\nhooks = true`, ''],
  ['fine', GEMINI, `// ours\n${JSON.stringify({ hooks: { ...SOUND.hooks, disabled: [] } })}`, ''],
  ['fine', SETTINGS, hooksOf(['true', 'true']), ''],
  ['fine', SETTINGS, { hooks: { ...SOUND.hooks, ...hooksOf(['./gone.sh'], { event: '_Stop' }).hooks } }, ''],
  ['broken', COPILOT, { ...SOUND, disableAllHooks: true }, 'no hook of this file runs'],
  ['suspect', CODEX, hooksOf(['true', 'true']), 'fires twice'],
  ['suspect', SETTINGS, hooksOf(['./hooks/ok.sh', `sh ${ROOT}/hooks/ok.sh`]), 'fires twice'],
  ['fine', SETTINGS, hooksOf(['./hooks/ok.sh a', './hooks/ok.sh b']), ''],
  [
    'suspect',
    SETTINGS,
    {
      hooks: {
        ...hooksOf(['./hooks/plain.sh']).hooks,
        SessionStart: hooksOf(['chmod +x hooks/*'], { matcher: '*' }).hooks.PreToolUse,
      },
    },
    'setup step',
  ],
])('%s: %s with %j', async (verdict, file, config, text) => {
  expect(await verdictOf(config, file)).toEqual(says(verdict, text));
});
