import type { Json } from '../harness/TestProject';
import { OPENINGS, type Programs } from './codeCases';
import { checkOf, handWritten, hooksOf, ROOT } from './healthKit';

const RUNNERS = { sh: 'bash', py: 'python3', js: 'node' };

/** Gives the codes that the built program reports for one script. */
const codesOf = (name: string, text: string, { tail = '', ...entry }: Json = {}): string[] => {
  const language = name.slice(2) as keyof Programs;
  const config = hooksOf([`${RUNNERS[language]} ${ROOT}/hooks/${name}${tail}`], {
    matcher: 'Write',
    ...entry,
  });
  const { findings, notices } = checkOf(handWritten(config).write(`hooks/${name}`, `${text}\n`).commitAll());
  return [...findings, ...notices].map(({ code }) => code);
};

test.each([
  ['h.sh', 'if [ $# -gt 0 ]; then echo "Blocked" >&2; exit 1; fi'],
  ['h.py', 'import sys\nif len(sys.argv) > 1:\n    print("Blocked")\n    sys.exit(1)'],
  ['h.py', 'import sys\nif "--all" in sys.argv:\n    print("Blocked")\n    sys.exit(1)'],
  ['h.js', 'if (process.argv.length >= 3) { console.error("Blocked"); process.exit(1); }'],
  ['h.js', 'if (process.argv.includes("--all")) { console.error("Blocked"); process.exit(1); }'],
])('a mode that needs arguments is judged only where the command passes them: %s %j', (name, mode) => {
  const text = `${mode}\n${OPENINGS[name.slice(2) as keyof Programs].replace(/^#!.*/, '')}`;
  expect([codesOf(name, text), codesOf(name, text, { tail: ' --all' })]).toEqual([[], ['cannot-refuse']]);
});

test('a script that gives up without arguments is named, and one that has work to do without them is not', () => {
  expect(codesOf('h.sh', '[ $# -lt 1 ] && exit 0\ngofmt -w "$@"')).toEqual(['field-not-sent']);
  expect(codesOf('h.sh', 'if [ $# -eq 0 ]; then gofmt -w .; else gofmt -w "$@"; fi')).toEqual([]);
});

test("a check's report that goes through a logger is a reason to refuse", () => {
  const text = `${OPENINGS.py}import logging
r = subprocess.run(["mypy", "."], capture_output=True)
if r.returncode:
    logging.error(r.stdout)
    sys.exit(1)`;
  expect(codesOf('h.py', text, { event: 'PostToolUse' })).toEqual(['cannot-refuse']);
});

const PATHS: Programs = {
  sh: 'f=$(echo "$input" | jq -r ".tool_input.file_path // empty")\n',
  py: 'f = d.get("tool_input", {}).get("file_path", "")\n',
  js: "const f = (d.tool_input || {}).file_path ?? '';\n",
};

// biome-ignore format: one row for each case
test.each<[boolean, keyof Programs, string]>([
  [true, 'sh', 'case "$f" in\n  src/*|.env) gofmt -w .;;\nesac'],
  [true, 'sh', `f="\${f#./}"\n[[ "$f" != app/api/* ]] && exit 0`],
  [true, 'sh', '[ "$f" = package.json ] && npm install'],
  [true, 'sh', '[[ "$f" =~ ^src/.*\\.ts$ ]] && gofmt -w .'],
  [true, 'sh', 'echo "$f" | grep -qE "^src/" && gofmt -w .'],
  [true, 'py', 'if f.replace("\\\\", "/").startswith(("src/", "lib/")) and f.endswith(".py"):\n    pass'],
  [true, 'js', "if (!f.startsWith('src/')) process.exit(0);"],
  [true, 'sh', `p=$(echo "$input" | grep -o '"file_path":"[^"]*"' | head -1 | cut -d'"' -f4)\n[[ $p == src/* ]] && gofmt -w .`],
  [false, 'sh', `p=$(echo "$input" | grep -o '"file_path":"[^"]*"' | sed "s#.*$PWD/##")\n[[ $p == src/* ]] && gofmt -w .`],
  [true, 'sh', '[[ ! "$f" =~ ^src/(app|lib)/ ]] && exit 0'],
  [true, 'sh', 'echo "$f" | grep -qE "^(app|lib)/" && gofmt -w .'],
  [true, 'py', 'from pathlib import Path\nif Path(f).as_posix().startswith("src/"):\n    pass'],
  [false, 'sh', 'echo "$f" | grep -qE "^src/(a|b)|\\.go$" && gofmt -w .'],
  [false, 'sh', 'echo "$f" | grep -qE "^(app/|lib/)?.*go$" && gofmt -w .'],
  [false, 'py', 'from pathlib import Path\nif Path(f).name.startswith(".env"):\n    pass'],
  [false, 'sh', 'case "$f" in\n  src/*|*/src/*) gofmt -w .;;\nesac'],
  [false, 'sh', 'case "$f" in\n  "$CLAUDE_PROJECT_DIR"/src/*) gofmt -w .;;\n  src/*) gofmt -w .;;\nesac'],
  [false, 'sh', `[[ "$f" == /* ]] && f="\${f#"$PWD"/}"\n[[ "$f" == src/* ]] && gofmt -w .`],
  [false, 'sh', '[ "$f" = null ] || [[ "$f" == ../* ]] && exit 0'],
  [false, 'py', 'if f.startswith("src/") or "/src/" in f:\n    pass'],
  [false, 'py', 'import os\nif os.path.relpath(f).startswith("src/"):\n    pass'],
  [false, 'js', "['src/'].some((start) => f.startsWith(start) || f.includes('/' + start));"],
])('an absolute path is held against a relative one: %s in %s %j', (isNamed, language, code) => {
  const text = OPENINGS[language] + PATHS[language] + code;
  expect(codesOf(`h.${language}`, text)).toEqual(isNamed ? ['path-never-matches'] : []);
});

test.each([
  ['run_in_terminal', 'exit 2', []],
  ['run_in_terminal', 'exit 1', [{ code: 'cannot-refuse', message: expect.stringContaining('VS Code') }]],
  ['bash', 'exit 2', [{ code: 'field-not-sent' }, { code: 'reason-lost' }]],
])(
  "a script in Copilot's folder is judged for the program whose tool it names: %s, %s",
  (tool, end, notices) => {
    const table = { version: 1, hooks: { preToolUse: [{ type: 'command', bash: 'bash hooks/h.sh' }] } };
    const text = `if [ "$(jq -r .tool_name)" = "${tool}" ]; then\n  echo "Blocked" >&2\n  ${end}\nfi\n`;
    const own = handWritten(table, '.github/hooks/team.json').write('hooks/h.sh', text).commitAll();
    expect(checkOf(own).notices).toMatchObject(notices);
  },
);

// biome-ignore format: one row for each case
test.each<[string[], keyof Programs, string]>([
  [['cannot-refuse'], 'sh', '[ "$(basename "$f")" = a.lock ] && { echo "Blocked" >&2; echo "Use npm" >&2; exit 2; }\nexit 0'],
  [['cannot-refuse'], 'py', 'if f.endswith(".lock"):\n    print("Blocked: a lockfile", file=sys.stderr)\n    sys.exit(2)'],
  [[], 'sh', 'grep -q secret "$f" && { echo "Blocked: a secret" >&2; exit 2; }\nexit 0'],
  [[], 'sh', 'git log -1 | grep -q WIP && { echo "Blocked: amend it" >&2; exit 2; }\nexit 0'],
  [[], 'py', 'import pathlib\nif "secret" in pathlib.Path(f).read_text():\n    print("Blocked", file=sys.stderr)\n    sys.exit(2)'],
  [[], 'js', "if (/secret/.test(d.tool_input.content)) { console.error('Blocked'); process.exit(2); }"],
  [['check-unheard'], 'sh', 'some-linter "$f" || true\nshellcheck "$f" || true'],
])('after the tool, the verdict is %j in %s: %j', (codes, language, code) => {
  const text = OPENINGS[language] + PATHS[language] + code;
  expect(codesOf(`h.${language}`, text, { event: 'PostToolUse' })).toEqual(codes);
});

const AT_STOP = { event: 'Stop', matcher: '' };
const AFTER = { event: 'PostToolUse' };
const CONTEXT =
  '{\\"hookSpecificOutput\\":{\\"hookEventName\\":\\"PostToolUse\\",\\"additionalContext\\":VALUE}}';

// biome-ignore format: one row for each case
test.each<[string[], string, Json]>([
  [['field-not-sent'], 'f=$(cat)\n[ -f "$f" ] && gofmt -w "$f"', AFTER],
  [[], 'f=$(jq -r .tool_input.file_path)\n[ -f "$f" ] && gofmt -w "$f"', AFTER],
  [['cannot-refuse'], `if echo "$(cat)" | grep -q '"stop_hook_active"'; then exit 0; fi\nnpm test >&2 || exit 2`, AT_STOP],
  [[], `if echo "$(cat)" | grep -q '"stop_hook_active": *true'; then exit 0; fi\nnpm test >&2 || exit 2`, AT_STOP],
  [['variable-invented'], '[ "$GEMINI_CODE_REMOTE" = true ] && npm ci', { event: 'SessionStart', matcher: '' }],
  [[], '[ "$CLAUDE_CODE_REMOTE" = true ] && npm ci', { event: 'SessionStart', matcher: '' }],
  [['check-unheard'], 'cargo fmt --check || true', AFTER],
  [['answer-ignored'], `out=$(tsc | head -9)\necho "${CONTEXT.replace('VALUE', '\\"$out\\"')}"`, AFTER],
  [[], `out=$(tsc | jq -Rs .)\necho "${CONTEXT.replace('VALUE', '$out')}"`, AFTER],
])('a script gets %j: %j', (codes, text, entry) => expect(codesOf('h.sh', text, entry)).toEqual(codes));

// biome-ignore format: one row for each case
test.each<[string[], string, string]>([
  [['field-not-sent'], 'afterFileEdit', 'gofmt -w "$(jq -r .path)"'],
  [['field-not-sent'], 'afterFileEdit', 'gofmt -w "$(jq -r .tool_input.file_path)"'],
  [['field-not-sent'], 'postToolUse', 'gofmt -w "$(jq -r .file_path)"'],
  [['path-never-matches'], 'afterFileEdit', '[ "$(jq -r .file_path)" = package.json ] && npm install'],
  [['check-unheard'], 'stop', 'tsc || true'],
  [[], 'afterFileEdit', 'gofmt -w "$(jq -r ".tool_input.file_path // .file_path")"'],
  [[], 'afterFileEdit', 'tsc || true'],
  [[], 'beforeShellExecution', `jq -r .command | grep -q sudo && echo '{"permission":"deny"}'`],
  [[], 'stop', `tsc >&2 || echo '{"followup_message":"Mend the types."}'`],
])('a script in Cursor gets %j at %s: %j', (codes, event, text) => {
  const table = { version: 1, hooks: { [event]: [{ command: 'bash hooks/h.sh' }] } };
  const project = handWritten(table, '.cursor/hooks.json').write('hooks/h.sh', `${text}\n`).commitAll();
  expect(checkOf(project).notices.map(({ code }: Json) => code)).toEqual(codes);
});
