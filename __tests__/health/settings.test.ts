import { judgeHealth } from '../../src/health/judgeHealth';
import { readFolder } from '../../src/project/readProject';
import { type Json, SETTINGS } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf } from './healthKit';

const project = handWritten({}).commitAll();
const atStart = (fields: Json = {}): Json =>
  hooksOf(['true'], { event: 'SessionStart', matcher: '*', ...fields });

const verdictsOf = async (config: Json, file: string = SETTINGS): Promise<string[]> => {
  const { broken, notices } = await judgeHealth(await readFolder({ cwd: project.write(file, config).dir }));
  project.remove(file);
  return [...broken, ...notices].map(({ kind, corrected }) => [kind, corrected ?? []].flat().join(' '));
};

test.each<[Json, string?]>([
  [{ enabledPlugins: ['a@b'] }, 'broken "enabledPlugins": {"a@b":true}'],
  [{ enabledPlugins: { 'a@b': 'true' } }, 'broken "a@b": true'],
  [{ permissions: { defaultMode: 'bypass' } }, 'broken "defaultMode": "bypassPermissions"'],
  [{ permissions: { defaultMode: 'accept-edits' } }, 'broken "defaultMode": "acceptEdits"'],
  [{ permissions: { allow: 'Bash' } }, 'broken "allow": ["Bash"]'],
  [{ statusLine: 'x.sh' }, 'broken "statusLine": {"type":"command","command":"x.sh"}'],
  [{ statusLine: { command: 'x.sh' } }, 'broken "type": "command"'],
  [{ includeCoAuthoredBy: 'false' }, 'broken "includeCoAuthoredBy": false'],
  [{ cleanupPeriodDays: '20' }, 'broken "cleanupPeriodDays": 20'],
  [{ sandbox: true }, 'broken "sandbox": {"enabled":true}'],
  [{ model: null }, 'broken'],
  // A newer Claude Code may take these.
  [{ permissions: { defaultMode: 'supervised' } }, 'suspect'],
  [{ model: ['opus', 'sonnet'] }, 'suspect'],
  [{ ofNextYear: [1], permissions: { ofNextYear: 1, allow: ['Bash(', 4] } }],
  [{ env: { A: 1, B: null }, attribution: false, effortLevel: 4, enabledPlugins: { 'a@b': ['1.0'] } }],
])('%j beside a hook', async (settings, verdict = undefined) => {
  expect(await verdictsOf({ ...settings, ...atStart() })).toEqual(verdict ? [verdict] : []);
});

test('a wrong value is no fault of hooks in another file', async () => {
  project.write(SETTINGS, { model: null });
  expect(await verdictsOf(atStart(), '.codex/hooks.json')).toEqual([]);
});

test.each<[string, Json, string[]]>([
  ['.gemini/settings.json', { type: 'Command' }, ['broken "type": "command"']],
  ['.codex/hooks.json', { timeout: '5' }, ['broken "timeout": 5']],
  ['.codebuddy/settings.json', { type: 'Command' }, []],
])('an entry in %s with %j', async (file, fields, verdicts) => {
  expect(await verdictsOf(atStart(fields), file)).toEqual(verdicts);
});

test.each<[Json, string]>([
  [hooksOf(['true'], { event: 'preToolUse' }), 'broken "PreToolUse": ['],
  [hooksOf(['sh hooks/OK.sh']), 'broken "command": "sh hooks/ok.sh"'],
  [atStart({ timeout: 5000 }), 'suspect "timeout": 5'],
  [{ ...atStart(), disableAllHooks: true }, 'broken "disableAllHooks": false'],
  [
    hooksOf(['wc "$CLAUDE_FILE_PATH"']),
    'suspect "command": "export CLAUDE_FILE_PATH=$(jq -r .tool_input.file_path); wc \\"$CLAUDE_FILE_PATH\\""',
  ],
])('a finding that has no repair shows its corrected line: %#', async (config, verdict) => {
  expect(await verdictsOf(config)).toEqual([verdict]);
});

test('a table that only points to another file of hooks is broken, and its other settings are no fault', () => {
  const hooks = { enabled: true, description: 'docs/hooks.md', configFile: '.claude/hooks.yaml' };
  expect(checkOf(handWritten({ hooks }).commitAll()).findings).toMatchObject([
    { code: 'event-unknown', problem: expect.stringContaining('configFile') },
  ]);
});
