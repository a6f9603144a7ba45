import type { Problem } from '../../src/domain/Problem';
import type { Snapshot } from '../../src/domain/Snapshot';
import { examineHooks } from '../../src/health/examineHooks';
import { readProject } from '../../src/project/readProject';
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
  const snapshot: Snapshot = {
    root: project.dir,
    read: async (path) => (path === file ? text : folder.read(path)),
    list: async (path) => (path === home ? [name] : null),
  };
  const { hooks, configIssues, ...examination } = await examineHooks(await readProject({ snapshot }));
  expect(hooks.length + configIssues.length).toBeGreaterThan(0);
  // These tables name their scripts by relative paths, which paths.test.ts covers.
  return [...configIssues, ...hooks.flatMap(examination.issuesOf)].filter(
    ({ code }) => code !== 'path-relative',
  );
};

/** A verdict is `fine`, or the kind and code of each problem. The snapshot holds their wording. */
const expectVerdict = async (verdict: string, config: Json, file?: string): Promise<void> => {
  const problems = await issuesOf(config, file);
  const causes = new Set(problems.map(({ kind, code }) => `${kind} ${code}`));
  expect([...causes].join(', ') || 'fine').toBe(verdict);
  if (problems.length > 0)
    expect(problems.map(({ message, fix }) => `${message} | ${fix}`).join('\n')).toMatchSnapshot();
};

test.each<[string, string]>([
  ['broken script-missing', './hooks/okk.sh'],
  ['broken script-case', './Hooks/OK.sh'],
  ['broken script-missing', `bash "\${CLAUDE_PROJECT_DIR:-.}/hooks/gone.sh"`],
  ['broken script-missing', '/usr/bin/python3 -u "$(git rev-parse --show-toplevel)/hooks/gone.py"'],
  ['broken script-missing', 'uv run --frozen --with rich python hooks/gone.py'],
  ['broken script-missing', 'npx -y tsx hooks/gone.ts'],
  ['broken script-missing', 'A=1 timeout 5 env B=2 node --no-warnings hooks/gone.mjs'],
  ['broken script-missing', 'pwsh -NoProfile -ExecutionPolicy Bypass -File hooks/gone.ps1'],
  [
    'broken script-missing',
    `bash -lc 'TOP="$(git rev-parse --show-toplevel 2>/dev/null || pwd)"; "$TOP/hooks/gone.sh"'`,
  ],
  ['broken script-missing', `cd ${ROOT}/hooks && ./gone.sh`],
  ['broken script-missing', 'jq -r .tool_input.file_path | xargs -r hooks/gone.sh'],
  ['broken script-missing', './hooks/ok.sh && ./hooks/gone.sh'],
  ['broken script-missing', './hooks/gone.sh || exit 2'],
  ['broken script-not-executable', './hooks/plain.sh || true'],
  ['broken script-crlf', './hooks/crlf.py'],
  ['broken script-crlf', 'bash hooks/crlf.sh'],
  ['broken command-syntax', 'if true; then date'],
  ['broken command-syntax', `sh -c 'echo "open'`],
  ['broken script-missing', 'command -v node >/dev/null && node hooks/gone.js'],
  ['broken script-missing', 'mkdir -p logs; cat | python3 hooks/gone.py'],
  ['broken script-missing', `cd ${ROOT} || exit 0; hooks/gone.sh`],
  ['broken script-missing', 'hooks/dangling.sh'],
  ['broken script-missing', 'hooks/mine.sh'],
  ['broken script-case', 'pwsh -File hooks/Plain.ps1'],
  ['suspect script-case', 'powershell -File hooks/Plain.ps1'],
  ['suspect script-missing', 'npx tsc -p tools && node tools/hook.js'],
  ['suspect script-missing', 'gcc a.c -o tools/hook && tools/hook'],
  ['suspect script-missing', 'cd tools 2>/dev/null || exit 0; ./run.sh'],
  ['suspect script-missing', 'kit/guard.sh'],
  ['suspect script-missing', 'node made.js'],
  ['suspect personal-path', 'powershell -File D:/work/app/x.ps1'],
  ['suspect personal-path', 'bash /home/$USER/app/x.sh'],
  ['fine', 'source virtualenvwrapper.sh'],
  ['fine', 'bash hooks/pl*.sh'],
  ['fine', 'node hooks/a.built.js; linked/guard.sh'],
  ['suspect script-missing', './hooks/gone.sh 2>/dev/null || true'],
  ['suspect script-missing', 'npm run build && node lib/hook.js'],
  ['suspect script-missing', 'node dist/hook.js'],
  ['suspect script-crlf', 'sh hooks/crlf-short.sh'],
  ['suspect variable-unquoted', '$CLAUDE_PROJECT_DIR/hooks/ok.sh'],
  ['suspect variable-unset', `"\${CLAUDE_PLUGIN_ROOT}/x.sh"`],
  ['suspect personal-path', 'bash ~/hooks/x.sh'],
  ['suspect personal-path', 'node C:\\Users\\sam\\x.js'],
  ['suspect opens-dev-stdin', './hooks/stdin.sh'],
  ['suspect variable-invented', './hooks/env.sh'],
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
])('%s: %s', (verdict, command) => expectVerdict(verdict, hooksOf([command])));

const [CODEX, GEMINI, DROID, COPILOT] = [
  '.codex/hooks.json',
  '.gemini/settings.json',
  '.factory/settings.json',
  '.github/hooks/a.json',
];

test.each<[string, Json, string]>([
  ['broken event-unknown', { event: 'PreTooluse' }, SETTINGS],
  ['broken event-unknown', { event: 'SesionStart' }, SETTINGS],
  ['broken event-unknown', { event: 'PreToolUse' }, GEMINI],
  ['suspect event-unknown', { event: 'PreCommit' }, SETTINGS],
  ['suspect event-unknown', { event: 'CwdChanged' }, CODEX],
  ['suspect event-unknown', { event: 'PreToolUse' }, '.cursor/hooks.json'],
  ['fine', { event: 'preToolUse', matcher: 'bash' }, COPILOT],
  ['broken matcher-unknown-name', { matcher: 'write|edit' }, SETTINGS],
  ['broken matcher-unknown-name', { matcher: '^bash$' }, SETTINGS],
  ['broken matcher-unknown-name', { matcher: 'Writ' }, SETTINGS],
  ['broken matcher-invalid', { matcher: 'Write Edit' }, SETTINGS],
  ['broken matcher-invalid', { matcher: 'tool == "Bash"' }, SETTINGS],
  ['broken matcher-is-rule', { matcher: 'Edit(*.ts)|Write(*.ts)' }, SETTINGS],
  ['broken matcher-is-rule', { matcher: 'Write:package.json' }, SETTINGS],
  ['fine', { matcher: 'Write:*' }, SETTINGS],
  ['broken matcher-invalid', { matcher: '*.ts' }, SETTINGS],
  ['broken matcher-unknown-name', { event: 'SessionStart', matcher: 'PostCompact' }, SETTINGS],
  ['broken matcher-unknown-name', { event: 'BeforeTool', matcher: 'Write|Edit' }, GEMINI],
  ['broken matcher-unknown-name', { matcher: 'Bash' }, DROID],
  ['broken condition-without-tool', { event: 'Stop', if: 'Bash(git *)' }, SETTINGS],
  ['suspect matcher-unknown-name', { matcher: 'Write|edit' }, SETTINGS],
  ['suspect matcher-is-server', { matcher: 'mcp__github' }, SETTINGS],
  ['fine', { matcher: 'Bash(.*)' }, SETTINGS],
  ['fine', { matcher: 'Write, Edit' }, SETTINGS],
  ['fine', { matcher: '^(?!Read$).*' }, SETTINGS],
  ['fine', { matcher: 'SomeToolOfNextYear' }, SETTINGS],
  ['fine', { matcher: 'Bash|bash' }, SETTINGS],
  ['fine', { event: 'Stop', matcher: 'whatever' }, SETTINGS],
  ['fine', { event: 'BeforeTool', matcher: 'file' }, GEMINI],
  ['fine', { matcher: 'Write|Create' }, DROID],
  ['fine', { timeout: 3600 }, SETTINGS],
  ['suspect timeout-unit', { event: 'AfterAgent', timeout: 30 }, GEMINI],
  ['broken entry-malformed', { event: 'Stop', timeout: '5' }, SETTINGS],
  ['broken script-missing', { command: 'node', args: [`\${CLAUDE_PROJECT_DIR}/gone.js`] }, SETTINGS],
  ['fine', { command: 'echo', args: ['"open'] }, SETTINGS],
  ['fine', { command: './gone.ps1 (', shell: 'powershell' }, SETTINGS],
  ['fine', { command: './hooks/plain.sh' }, COPILOT],
  ['broken script-missing', { command: './beside.sh' }, SETTINGS],
  ['suspect script-missing', { command: './beside.sh', event: 'stop' }, '.cursor/hooks.json'],
  ['fine', { command: undefined, bash: './ok.sh', cwd: 'hooks' }, COPILOT],
  ['suspect variable-unset', { command: `${ROOT}/hooks/gone.sh` }, CODEX],
])('%s: %j in %s', (verdict, fields, file) => expectVerdict(verdict, hooksOf(['true'], fields), file));

const SOUND = hooksOf(['true'], { event: 'SessionStart', matcher: '*' });
const TOML = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = ';

test.each<[string, string, Json]>([
  ['broken entry-malformed', SETTINGS, { hooks: { Stop: [{ type: 'command', command: 'true' }] } }],
  ['broken config-stray-key', CODEX, { ...SOUND, version: 1 }],
  ['broken config-bom', CODEX, `\uFEFF${JSON.stringify(SOUND)}`],
  ['broken config-unreadable', CODEX, JSON.stringify(SOUND).slice(0, -1)],
  ['suspect config-unreadable', COPILOT, `${JSON.stringify(SOUND).slice(0, -1)},}`],
  ['broken config-wrapped', '.factory/hooks.json', SOUND],
  ['broken script-missing', '.codex/config.toml', `${TOML}"./gone.sh"`],
  ['fine', '.codex/config.toml', `${TOML}"true"\n[features]\nhooks = true`],
  ['fine', GEMINI, `// ours\n${JSON.stringify({ hooks: { ...SOUND.hooks, disabled: [] } })}`],
  ['fine', SETTINGS, hooksOf(['true', 'true'])],
  ['fine', SETTINGS, { hooks: { ...SOUND.hooks, ...hooksOf(['./gone.sh'], { event: '_Stop' }).hooks } }],
  ['broken hooks-switched-off', COPILOT, { ...SOUND, disableAllHooks: true }],
  ['suspect fires-twice', CODEX, hooksOf(['true', 'true'])],
  ['suspect fires-twice', SETTINGS, hooksOf(['./hooks/ok.sh', `sh ${ROOT}/hooks/ok.sh`])],
  ['fine', SETTINGS, hooksOf(['./hooks/ok.sh a', './hooks/ok.sh b'])],
  [
    'suspect script-not-executable',
    SETTINGS,
    {
      hooks: {
        ...hooksOf(['./hooks/plain.sh']).hooks,
        SessionStart: hooksOf(['chmod +x hooks/*'], { matcher: '*' }).hooks.PreToolUse,
      },
    },
  ],
])('%s: %s with %j', (verdict, file, config) => expectVerdict(verdict, config, file));
