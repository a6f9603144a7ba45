import type { Json } from '../harness/TestProject';

/** One program in three languages. Each gets its input as `d`, or in the shell as `$input`. */
export interface Programs {
  sh: string;
  py: string;
  js: string;
}

export interface Kind {
  /** The verdict on the dead form. The healthy form must get none. */
  code: string;
  event: string;
  entry?: Json;
  config?: string;
  dead: Programs;
  healthy: Programs;
}

export const OPENINGS: Programs = {
  sh: '#!/bin/bash\ninput=$(cat)\n',
  py: 'import json, subprocess, sys\nd = json.load(sys.stdin)\n',
  js: "const d = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));\n",
};

const guard = ({ field = 'tool_input.command', status = 2, isOnStderr = true } = {}): Programs => ({
  sh: `c=$(echo "$input" | jq -r '.${field} // empty')\nif [[ "$c" == *secret* ]]; then\n  echo "not that one"${isOnStderr ? ' >&2' : ''}\n  exit ${status}\nfi`,
  py: `def main():\n    if "secret" in d${field.replace(/\.?(\w+)/g, '.get("$1", {})')}:\n        print("not that one"${isOnStderr ? ', file=sys.stderr' : ''})\n        return ${status}\n    return 0\nif __name__ == "__main__":\n    sys.exit(main())`,
  js: `if (d.${field.replaceAll('.', '?.')}?.includes('secret')) {\n  console.${isOnStderr ? 'error' : 'log'}('not that one');\n  process.exit(${status});\n}`,
});

const answer = (value: Json): Programs => ({
  sh: `jq -n '${JSON.stringify(value)}'`,
  py: `print(json.dumps(${JSON.stringify(value)}))`,
  js: `process.stdout.write(JSON.stringify(${JSON.stringify(value)}));`,
});

const say = (text: string, isOnStderr = false): Programs => ({
  sh: `echo "${text}"${isOnStderr ? ' >&2' : ''}`,
  py: `print("${text}"${isOnStderr ? ', file=sys.stderr' : ''})`,
  js: `console.${isOnStderr ? 'error' : 'log'}("${text}");`,
});

const then = (...parts: Programs[]): Programs => ({
  sh: parts.map(({ sh }) => sh).join('\n'),
  py: parts.map(({ py }) => py).join('\n'),
  js: parts.map(({ js }) => js).join('\n'),
});

const REFUSE = { sh: 'exit 2', py: 'sys.exit(2)', js: 'process.exitCode = 2;' };
const ONCE = {
  sh: '[ "$(jq -r .stop_hook_active <<< "$input")" = true ] && exit 0',
  py: 'if d.get("stop_hook_active"):\n    sys.exit(0)',
  js: 'if (d.stop_hook_active) process.exit(0);',
};
const check = (status: number): Programs => ({
  sh: `out=$(npx tsc --noEmit 2>&1) || { echo "$out" >&2; exit ${status}; }`,
  py: `r = subprocess.run(["npx", "tsc", "--noEmit"], capture_output=True, text=True)\nif r.returncode:\n    print(r.stdout, file=sys.stderr)\n    sys.exit(${status})`,
  js: `try { require('child_process').execSync('npx tsc --noEmit', { stdio: 'pipe' }); }\ncatch (error) { console.error(error.stdout.toString()); process.exit(${status}); }`,
});
const FORMAT = {
  sh: 'npx prettier --write . && echo "formatted the changed files of this project"',
  py: 'subprocess.run(["ruff", "format", "."])\nprint("formatted the changed files of this project")',
  js: "require('child_process').execSync('npx prettier --write .');\nconsole.log('formatted the changed files of this project');",
};
const LOG = {
  sh: 'echo "$input" >> log.jsonl; echo "wrote one line to the log"',
  py: 'with open("log.jsonl", "a") as f:\n    json.dump(d, f)\nprint("wrote one line to the log")',
  js: "require('fs').appendFileSync('log.jsonl', JSON.stringify(d));\nconsole.log('wrote one line to the log');",
};

const nested = (hookEventName: string, fields: Json): Programs =>
  answer({ hookSpecificOutput: { hookEventName, ...fields } });
const DENY = { permissionDecision: 'deny', permissionDecisionReason: 'no' };
const CONTEXT = { additionalContext: 'use pnpm' };
const BASH = { event: 'PreToolUse', entry: { matcher: 'Bash' } };
const WRITE = { event: 'PostToolUse', entry: { matcher: 'Write|Edit' } };
const [CODEX, GEMINI, COPILOT] = ['.codex/hooks.json', '.gemini/settings.json', '.github/hooks/team.json'];

// biome-ignore format: one row for each kind
export const KINDS: Record<string, Kind> = {
  'a guard that exits with 1': { ...BASH, code: 'cannot-refuse', dead: guard({ status: 1 }), healthy: guard() },
  'a reason on stdout': { ...BASH, code: 'reason-lost', dead: guard({ isOnStderr: false }), healthy: guard() },
  "a tool's key at the top": { ...BASH, code: 'field-not-sent', dead: guard({ field: 'command' }), healthy: guard() },
  "another agent's word for the input": { ...BASH, code: 'field-not-sent', dead: guard({ field: 'parameters.command' }), healthy: guard({ field: 'a_field_of_next_year' }) },
  "another event's field": { ...BASH, event: 'PostToolUseFailure', code: 'field-not-sent', dead: guard({ field: 'tool_response.error' }), healthy: guard({ field: 'error' }) },
  'a path that a patch does not have': { event: 'PreToolUse', entry: { matcher: 'apply_patch' }, config: CODEX, code: 'field-not-sent', dead: guard({ field: 'tool_input.file_path' }), healthy: guard() },
  'a refusal at the top': { ...BASH, code: 'answer-ignored', dead: answer(DENY), healthy: nested('PreToolUse', DENY) },
  'a refusal that names no event': { ...BASH, code: 'answer-ignored', dead: answer({ hookSpecificOutput: DENY }), healthy: answer({ decision: 'block', reason: 'no' }) },
  "Claude Code's refusal in Gemini": { event: 'BeforeTool', config: GEMINI, code: 'answer-ignored', dead: nested('BeforeTool', DENY), healthy: answer({ decision: 'deny', reason: 'no' }) },
  'context at the top': { event: 'SessionStart', code: 'answer-ignored', dead: answer(CONTEXT), healthy: nested('SessionStart', CONTEXT) },
  'nested context in Copilot': { event: 'sessionStart', config: COPILOT, code: 'answer-ignored', dead: nested('SessionStart', CONTEXT), healthy: answer(CONTEXT) },
  'an invented key': { ...WRITE, code: 'answer-ignored', dead: answer({ feedback: 'add a test' }), healthy: answer({ systemMessage: 'add a test' }) },
  'advice after a tool': { ...WRITE, code: 'output-unheard', dead: say('Remember the migration'), healthy: FORMAT },
  'a briefing on stderr': { event: 'SessionStart', code: 'output-unheard', dead: say('Ce projet utilise pnpm et jamais npm', true), healthy: say('Ce projet utilise pnpm et jamais npm') },
  'a briefing in plain text in Gemini': { event: 'SessionStart', config: GEMINI, code: 'output-unheard', dead: say('Please use pnpm'), healthy: LOG },
  'a check that never refuses': { ...WRITE, code: 'check-unheard', dead: check(0), healthy: check(2) },
  'a stop that is never allowed': { event: 'Stop', code: 'stop-loop', dead: then(say('Review your work', true), REFUSE), healthy: then(ONCE, say('Review your work', true), REFUSE) },
};

export const GUARD = guard();
