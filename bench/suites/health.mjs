import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, git, makeProject, makeRoles, newFolder, write } from '../project.mjs';

const SCRIPT = '#!/bin/sh\ninput=$(cat)\nif [ -n "$input" ]; then exit 0; fi\n';

const commitScripts = (cwd, count) => {
  for (let index = 0; index < count; index += 1) {
    write(cwd, `hooks/${index}.sh`, `${SCRIPT}# ${index}\n`);
    chmodSync(join(cwd, `hooks/${index}.sh`), 0o755);
  }
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'scripts');
  return cwd;
};

const commandOf = (index) => `"$CLAUDE_PROJECT_DIR"/hooks/${index}.sh`;

/** Each hook has a script of its own. */
const declared = (count) => {
  const roles = makeRoles(count);
  for (const [index, hook] of roles.flatMap(({ hooks }) => Object.values(hooks.onBrain).flat()).entries())
    hook.command = commandOf(index);
  return commitScripts(makeProject({ roles }), count);
};

const handWritten = (count) => {
  const cwd = newFolder();
  const hooks = Array.from({ length: count }, (_, index) => ({ type: 'command', command: commandOf(index) }));
  write(cwd, '.claude/settings.json', { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } });
  git(cwd, 'init', '-q');
  return commitScripts(cwd, count);
};

const LINES = 60;
const repeat = (line) => Array.from({ length: LINES / 3 }, (_, at) => line.replaceAll('#', at)).join('');

/** Each is a guard of about the size that people write. */
const GUARDS = {
  sh: [
    'bash',
    `c=$(jq -r .tool_input.command)\n${repeat('if [[ "$c" == *word#* ]]; then\n  echo "no word#" >&2; exit 2\nfi\n')}`,
  ],
  py: [
    'python3',
    `import json, sys\nc = json.load(sys.stdin)["tool_input"]["command"]\n${repeat('if "word#" in c:\n    print("no word#", file=sys.stderr)\n    sys.exit(2)\n')}`,
  ],
  js: [
    'node',
    `const c = JSON.parse(require('fs').readFileSync(0)).tool_input.command;\n${repeat("if (c.includes('word#')) {\n  console.error('no word#'); process.exit(2);\n}\n")}`,
  ],
};

const guards = (count, languages) => {
  const cwd = newFolder();
  const hooks = Array.from({ length: count }, (_, index) => {
    const language = languages[index % languages.length];
    const [runner, text] = GUARDS[language];
    write(cwd, `hooks/${index}.${language}`, text.replaceAll('word', `word${index}_`));
    return { type: 'command', command: `${runner} "$CLAUDE_PROJECT_DIR"/hooks/${index}.${language}` };
  });
  write(cwd, '.claude/settings.json', { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } });
  git(cwd, 'init', '-q');
  return commitScripts(cwd, 0);
};

const check = (name, cwd, more) => ({
  name: `check, ${name}`,
  cwd,
  args: [CLI, 'check'],
  prints: '✓',
  ...more,
});

const cold = (name, cwd, more) => {
  const before = () => rmSync(join(cwd, '.git/rhachet-hooks'), { recursive: true, force: true });
  return check(`${name}, empty cache`, cwd, { before, ...more });
};

/** Each run finds every script without its run bit. */
const repair = (count) => {
  const cwd = handWritten(count);
  const scripts = Array.from({ length: count }, (_, index) => `hooks/${index}.sh`);
  const before = () => git(cwd, 'update-index', '--chmod=-x', ...scripts);
  return check(`--fix of ${count} run bits`, cwd, { args: [CLI, 'check', '--fix'], before });
};

const preCommit = (name, cwd, file, more) => {
  write(cwd, file, SCRIPT);
  git(cwd, 'add', file);
  return { name: `pre-commit, ${name}`, cwd, args: [CLI, 'pre-commit'], ...more };
};

export default () => ({
  cases: [
    check('30 declared scripts', declared(30), { target: 1.3 }),
    check('3000 declared scripts', declared(3000), { target: 2.5 }),
    check('30 hand-written scripts', handWritten(30), { target: 1.3 }),
    check('3000 hand-written scripts', handWritten(3000), { target: 2.5 }),
    check('30 guards in three languages', guards(30, ['sh', 'py', 'js']), { target: 1.3 }),
    cold('30 hand-written scripts', handWritten(30), { target: 3 }),
    cold('30 guards in three languages', guards(30, ['sh', 'py', 'js']), { target: 3 }),
    cold('300 guards in three languages', guards(300, ['sh', 'py', 'js']), { rounds: 3 }),
    repair(30),
    cold('3000 hand-written scripts', handWritten(3000), { rounds: 3 }),
    preCommit('30 scripts, another file staged', declared(30), 'src/other.sh', { target: 1.7 }),
    preCommit('30 scripts, one of them staged', declared(30), 'hooks/0.sh'),
    { name: 'doctor, 30 scripts', cwd: declared(30), args: [CLI, 'doctor'], prints: 'no problem' },
  ],
});
