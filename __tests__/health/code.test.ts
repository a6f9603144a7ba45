import { judgeHealth } from '../../src/health/judgeHealth';
import { openFactsCache } from '../../src/project/factsCache';
import { readHookCode } from '../../src/project/readHookCode';
import { readFolder } from '../../src/project/readProject';
import { type Json, SETTINGS } from '../harness/TestProject';
import { GUARD, KINDS, OPENINGS, type Programs } from './codeCases';
import { checkOf, handWritten, hooksOf, ROOT } from './healthKit';

const project = handWritten({}).commitAll();
const RUNNERS = { sh: 'bash', py: 'python3', js: 'node' };
const LANGUAGES = ['sh', 'py', 'js'] as const;
const TOP = '"$(git rev-parse --show-toplevel)"';

const withFiles = async <T>(files: Record<string, string | Json>, read: () => Promise<T>): Promise<T> => {
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  const result = await read();
  for (const file of Object.keys(files)) project.remove(file);
  return result;
};

const healthOf = (files: Record<string, string | Json>) =>
  withFiles(files, async () => judgeHealth(await readFolder({ cwd: project.dir })));

const problemsIn = async (files: Record<string, string | Json>): Promise<Json[]> => {
  const { broken, notices } = await healthOf(files);
  return [...broken, ...notices];
};

const verdictsOn = async (
  command: string,
  files: Record<string, string> = {},
  entry: Json = {},
): Promise<string[]> =>
  (await problemsIn({ ...files, [SETTINGS]: hooksOf([command], entry) })).map(
    ({ kind, code }) => `${kind} ${code}`,
  );

describe.each(Object.entries(KINDS))(
  '%s',
  (_name, { code, event, entry, config = SETTINGS, dead, healthy }) => {
    test.each(LANGUAGES)('is named in %s, and its healthy twin is not', async (language) => {
      const command = `${RUNNERS[language]} ${TOP}/hooks/h.${language}`;
      const table = config.startsWith('.github')
        ? { version: 1, hooks: { [event]: [{ type: 'command', bash: command }] } }
        : hooksOf([command], { event, matcher: '*', ...entry });
      const judge = (programs: Programs): Promise<Json[]> =>
        problemsIn({
          [config]: table,
          [`hooks/h.${language}`]: `${OPENINGS[language]}${programs[language]}\n`,
        });
      const problems = await judge(dead);
      expect(problems).toMatchObject(
        [{ kind: 'suspect', code, corrected: expect.any(String) }].map((each) =>
          /patch/.test(_name) ? { code } : each,
        ),
      );
      expect(
        problems.map(({ message, fix, corrected }) => [message, fix, corrected].join(' | ')),
      ).toMatchSnapshot();
      expect(await judge(healthy)).toEqual([]);
    });
  },
);

const GUARD_SH = { 'hooks/h.sh': OPENINGS.sh + GUARD.sh };
const STOP = { event: 'Stop', matcher: '*' };
const AFTER = { event: 'PostToolUse', matcher: 'Write' };

// biome-ignore format: one row for each case
test.each<[string | null, string, Json?]>([
  ['suspect status-lost', `bash ${ROOT}/hooks/h.sh 2>&1 | tail -5`],
  ['suspect status-lost', `bash ${ROOT}/hooks/h.sh || true`],
  [null, `set -o pipefail; bash ${ROOT}/hooks/h.sh | tail -5`],
  [null, `bash ${ROOT}/hooks/h.sh || exit $?`],
  ['suspect reason-lost', `bash ${ROOT}/hooks/h.sh 2>/dev/null`],
  ['suspect cannot-refuse', `bash ${ROOT}/hooks/h.sh`, { async: true }],
  ['broken condition-invalid', 'true', { if: 'Edit(*.ts)|Write(*.ts)' }],
  [null, 'true', { if: 'Bash(git (commit|push) *)' }],
  ['suspect matcher-unknown-name', 'true', { matcher: '.*run_shell_command.*' }],
  [null, 'true', { matcher: '.*create_issue.*' }],
  ['suspect field-not-sent', 'jq -r .file_path | xargs npx prettier --write', AFTER],
  [null, `jq -r '.tool_input | .file_path // .path' | xargs npx prettier --write`, AFTER],
  ['suspect field-not-sent', `python3 -c "import json,sys; print(json.load(sys.stdin)['file_path'])" | xargs ruff format`, AFTER],
  ['suspect cannot-refuse', `node -e "let s='';process.stdin.on('data',c=>s+=c).on('end',()=>{if(/rm/.test(JSON.parse(s).tool_input.command)){console.error('no');process.exit(1)}})"`],
  ['suspect input-read-twice', 'a=$(jq -r .tool_name); b=$(jq -r .tool_input.command); echo "$a $b" >> log'],
  ['suspect stop-loop', `node -e 'require("a-linter").run()' > lint.txt 2>&1 || { cat lint.txt >&2; exit 2; }`, STOP],
  ['suspect check-unheard', 'npm test 2>&1 | tail -5', STOP],
  ['suspect answer-ignored', `echo checking; echo '{"decision":"block"}'`],
  [null, `echo checking >&2; echo '{"decision":"block"}'`],
  [null, `if grep -q a; then echo fine; exit 0; fi; echo '{"decision":"block"}'`],
  [null, 'cargo clippy --all-targets || exit 2', AFTER],
  ['suspect reason-lost', 'pytest || exit 2', AFTER],
  [null, 'npx tsc >&2 || { echo "It failed, which is advisory" >&2; exit 1; }', AFTER],
  ['suspect reason-lost', 'grep -q a && { echo "Blocked: this requires a plan"; exit 2; }; true'],
  ['suspect reason-lost', 'grep -q a && { echo "Plan first, or set GATE_SKIP=1"; exit 2; }; true'],
  ['suspect output-unheard', 'echo "结束之前请先运行全部测试并更新文档"', STOP],
  [null, 'echo "任务完成"', STOP],
  ['suspect matcher-unknown-name', 'true', { matcher: 'UserPromptSubmit' }],
  [null, 'npm test > last-run.txt 2>&1 || true', STOP],
  [null, 'npm run lint -- --fix', AFTER],
  [null, `notify-send "Please come back"; echo done`, STOP],
  [null, 'echo "Remember the tests"; some-hook-tool', STOP],
])('%s: %s', async (verdict, command, entry = {}) => {
  expect(await verdictsOn(command, GUARD_SH, entry)).toEqual(verdict ? [verdict] : []);
});

const HERE = 'here="$(cd "$(dirname "$0")" && pwd)"\n';
const MODULE = { 'package.json': '{ "type": "module" }' };

// biome-ignore format: one row for each case
test.each<[string | null, string, string, Record<string, string>?]>([
  ['broken script-syntax', 'h.sh', 'if true; then echo'],
  [null, 'h.sh', 'exec true\nnot ( shell'],
  ['broken script-syntax', 'h.js', 'if (true) {'],
  ['broken script-syntax', 'h.ts', 'const a: number = (1;'],
  [null, 'h.ts', 'import type { A } from "./gone";\nconst a = {} satisfies A;'],
  ['skipped hooks-unread', 'h.js', '@sealed class A {}'],
  ['broken script-syntax', 'h.py', 'if True\n    pass'],
  ['broken script-syntax', 'h.py', 'x = (1,\ny = 2'],
  ['broken script-syntax', 'h.py', 'x = "open\n'],
  ['broken script-syntax', 'h.py', 'def f():\n    a = 1\n  b = 2'],
  ['broken script-syntax', 'h.py', 'print "old"'],
  ['broken script-syntax', 'h.py', 'if True:\npass'],
  ['broken script-syntax', 'h.py', 'try:\n    a = 1\nb = 2'],
  ['skipped hooks-unread', 'h.py', 'x = f"{d["a"]} {\n1}"\ny = t"{x}"\nlazy import json\ntype A[T = int] = list[T]'],
  [null, 'h.py', '\uFEFFx = [\r\n  1,\r\n]\r\nif x and \\\r\n  x:\r\n\tpass\r\n'],
  ['broken load-missing', 'h.sh', `set -e\n${HERE}source "$here/lib.sh"`],
  ['suspect load-missing', 'h.sh', `${HERE}source "$here/lib.sh"`],
  [null, 'h.sh', `set -e\n${HERE}[ -f "$here/lib.sh" ] || exit 0\nsource "$here/lib.sh"`],
  [null, 'h.sh', `set -e\n${HERE}source "$here/lib.sh" || true`],
  ['broken script-syntax', 'h.sh', `${HERE}source "$here/lib.sh"`, { 'hooks/lib.sh': 'f() {' }],
  ['broken script-case', 'h.js', 'require("./Lib.js");', { 'hooks/lib.js': '' }],
  ['broken load-missing', 'h.js', 'require("./lib");', { 'hooks/lib.js': 'require("./deeper");' }],
  [null, 'h.js', 'try { require("./lib"); } catch {}'],
  ['broken load-missing', 'h.mjs', 'import "./lib";', { 'hooks/lib.js': '' }],
  [null, 'h.ts', 'import "./lib.js";', { 'hooks/lib.ts': '' }],
  ['broken load-missing', 'h.py', 'from kit.rules import a', { 'hooks/kit/__init__.py': '' }],
  ['suspect load-missing', 'h.py', 'from hook_utils import a'],
  [null, 'h.py', 'import some_package\nfrom kit import rules', { 'hooks/kit/rules.py': '' }],
  ['broken module-kind', 'h.js', 'const fs = require("fs");', MODULE],
  ['broken module-kind', 'h.mjs', 'const here = __dirname;'],
  ['broken module-kind', 'h.mjs', 'if (require.main === module) process.exit(0);'],
  ['suspect module-kind', 'h.mjs', 'console.log("{}");\nmodule.exports = {};'],
  [null, 'h.mjs', 'if (typeof module !== "undefined") module.exports = {};'],
  ['broken module-kind', 'h.cjs', 'import fs from "fs";'],
  [null, 'h.js', 'import { createRequire } from "module";\nconst require = createRequire(import.meta.url);\nrequire("fs");', MODULE],
  [null, 'h.ts', 'const fs = require("fs");', MODULE],
  [null, 'h.py', 'from kit import refuse\nprint("Please wait")\nrefuse()', { 'hooks/kit.py': 'import sys\ndef refuse():\n    print("no", file=sys.stderr)\n    sys.exit(2)' }],
  [null, 'h.py', 'from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from hook_types import Input'],
  [null, 'h.py', 'import sys\nsys.stdout = sys.stderr\nprint("no")\nsys.exit(2)'],
  [null, 'h.py', 'import contextlib, sys\nwith contextlib.redirect_stdout(sys.stderr):\n    print("no")\nsys.exit(2)'],
  ['suspect reason-lost', 'h.py', 'import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint("no")\nsys.exit(2)'],
  [null, 'h.js', 'console.log = console.error;\nconsole.log("no");\nprocess.exit(2);'],
  ['suspect cannot-refuse', 'h.py', 'if "secret" in input():\n    raise ValueError("Blocked: not that one")'],
  ['suspect cannot-refuse', 'h.js', 'if (require("fs").readFileSync(0).includes("secret")) throw new Error("Blocked");'],
  [null, 'h.js', 'if (!require("fs").readFileSync(0).length) throw new Error("The input is empty");'],
  ['suspect field-not-sent', 'h.sh', 'file="$1"\ncase "$file" in *.env) echo no >&2; exit 2;; esac'],
  ['suspect variable-invented', 'h.sh', 'grep -q secret "$CLAUDE_FILE_PATH" && { echo no >&2; exit 2; }\nexit 0'],
  [null, 'h.sh', 'grep -q secret && { echo "no $CLAUDE_FILE_PATH" >&2; exit 2; }\nexit 0'],
  ['suspect cannot-refuse', 'h.sh', 'lint=false; failed=0\ngrep -q a && lint=true\nif $lint; then eslint . || failed=1; fi\nexit $failed'],
  ['suspect output-unheard', 'h.sh', 'date >> log\necho "문서 업데이트 권장" >&2'],
  [null, 'h.py', 'import contextlib\n@contextlib.contextmanager\ndef lock():\n    yield\nhalf = 1 / 2.\nnames = {a for a, *_ in []}'],
])('%s: %s with %j', async (verdict, name, text, files = {}) => {
  const runner = { sh: 'bash', py: 'python3', ts: 'npx tsx' }[name.slice(2)] ?? 'node';
  expect(await verdictsOn(`${runner} ${ROOT}/hooks/${name}`, { ...files, [`hooks/${name}`]: text })).toEqual(verdict ? [verdict] : []);
});

test.each([
  ['jest', []],
  ['vitest run', ['suspect reason-lost']],
])('a package script that runs %s reports on the stream of that program', async (test, verdicts) => {
  const files = { 'package.json': JSON.stringify({ scripts: { test } }) };
  expect(await verdictsOn('npm test || exit 2', files, AFTER)).toEqual(verdicts);
});

test('an answer that asks is corrected to one that asks', async () => {
  expect(await problemsIn({ [SETTINGS]: hooksOf([`echo '{"decision":"ask"}'`]) })).toMatchObject([
    { code: 'answer-ignored', corrected: expect.stringContaining('"permissionDecision":"ask"') },
  ]);
});

test('a nested project that takes itself for the top may be a template, so it is only suspect', () => {
  const own = handWritten(hooksOf([`bash ${TOP}/hooks/gate.sh`]), 'go/.codex/hooks.json');
  expect(checkOf(own.write('go/hooks/gate.sh', 'true\n').commitAll())).toMatchObject({
    findings: [],
    notices: [{ code: 'script-missing', corrected: expect.stringContaining('/go/hooks/gate.sh') }],
  });
  expect(checkOf(own.remove('go/hooks/gate.sh').commitAll()).findings).toMatchObject([
    { code: 'script-missing' },
  ]);
});

const DOUBLING = Array.from({ length: 40 }, (_, at) => `f${at}() { f${at + 1}; f${at + 1}; }`).join('\n');

test.each([
  ['is larger than 1 MB', `if\n${'# padding\n'.repeat(120_000)}`],
  ['is no text', 'ELF\0\0if'],
  ['starts itself again', 'bash "$0"'],
  ['has more ways through it than we follow', `${DOUBLING}\nf0`],
])('a script that %s gives a notice, and is counted as not judged', async (reason, text) => {
  const health = await healthOf({ 'hooks/h.sh': text, [SETTINGS]: hooksOf([`bash ${ROOT}/hooks/h.sh`]) });
  expect(health).toMatchObject({
    broken: [],
    tally: { notJudged: 1 },
    notices: [{ code: 'hooks-unread', message: expect.stringContaining(reason) }],
  });
});

test("a hook's files are all that it runs or loads, through one package script", async () => {
  const files = {
    [SETTINGS]: hooksOf([`cd ${ROOT} && npm run guard`]),
    'package.json': { scripts: { guard: 'bash hooks/a.sh && npm run inner', inner: 'bash hooks/far.sh' } },
    'hooks/a.sh': 'python3 "$(dirname "$0")/b.py"',
    'hooks/b.py': 'import c',
    'hooks/c.py': '',
  };
  const code = await withFiles(files, async () => {
    const { hooks, snapshot } = await readFolder({ cwd: project.dir });
    const all = await hooks();
    return all.map((await readHookCode({ hooks: all, snapshot })).codeOf);
  });
  expect(code).toMatchObject([
    {
      files: ['hooks/a.sh', 'hooks/b.py', 'hooks/c.py'],
      packageScripts: [{ file: 'package.json', name: 'guard' }],
    },
  ]);
});

test('a hook is followed once, however deep its imports, and again only when one of its own files has changed or appeared', async () => {
  const own = handWritten(hooksOf(['a', 'b'].map((name) => `python3 ${ROOT}/hooks/${name}.py`)))
    .write('hooks/a.py', 'import kit\n')
    .write('hooks/kit.py', 'import more\n')
    .write('hooks/b.py', 'print("b")\n')
    .commitAll();
  // The cache tells builds apart by the bundle's file, which the source does not have.
  Object.assign(globalThis, { __filename: process.execPath });
  const read = async (): Promise<{ followed: string[]; prints: string[] }> => {
    const [cache, followed] = [openFactsCache({ root: own.dir, name: 'facts' }), [] as string[]];
    const recall: typeof cache.recall = (key, lookUp, follow) =>
      cache.recall(key, lookUp, (inner) => {
        followed.push(/\w\.py/.exec(key)?.[0] ?? '');
        return follow(inner);
      });
    const { hooks, snapshot } = await readFolder({ cwd: own.dir });
    const all = await hooks();
    const { codeOf } = await readHookCode({ hooks: all, snapshot, cache: { ...cache, recall } });
    cache.save();
    return {
      followed,
      prints: all.flatMap((hook) => codeOf(hook).facts?.prints.map(({ text }) => text) ?? []),
    };
  };
  expect(await read()).toEqual({ followed: ['a.py', 'b.py'], prints: ['b'] });
  expect(await read()).toEqual({ followed: [], prints: ['b'] });
  own.write('hooks/more.py', 'print("more")\n');
  expect(await read()).toEqual({ followed: ['a.py'], prints: ['more', 'b'] });
  own.write('hooks/b.py', 'print("edited")\n');
  expect(await read()).toEqual({ followed: ['b.py'], prints: ['more', 'edited'] });
});

test('the built program judges Python, and sees an edit of a file that the script imports', () => {
  const own = handWritten(hooksOf([`python3 ${ROOT}/hooks/h.py`]))
    .write('hooks/h.py', 'import kit\n')
    .write('hooks/kit.py', 'pass\n')
    .commitAll();
  expect(checkOf(own).findings).toEqual([]);
  expect(checkOf(own.write('hooks/kit.py', 'def f()\n    pass\n')).findings).toMatchObject([
    { code: 'script-syntax', corrected: 'def f():' },
  ]);
});
