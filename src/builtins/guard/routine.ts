// Most of what an agent does concerns no guard, and loading the parser is most of what the guards cost.
// So these tests come first. They may say no to anything, but must never say yes to what a guard would stop.
import { findPackage, isTestScript, scriptsFor } from '../../shell/readScripts';
import { joinPath, realPathOf } from '../../support/realPath';

const MAX_LENGTH = 1000;
const MAX_SCRIPT_DEPTH = 3;

// `git add` stands here because it, too, must not be given a secret file.
const PRINTS = 'cat|head|tail|grep|rg|diff|nl|cut|git (?:diff|log|show|blame|add)';
const LOOKS =
  'cd|ls|pwd|wc|echo|which|mkdir|date|sleep|true|stat|du|git (?:status|commit|fetch|pull|rev-parse|ls-files|stash list)';
const BUILDS = `(?:npm|pnpm|yarn) (?:test|run|install|ci)|make|(?:cargo|go) (?:build|test|check|clippy|fmt|vet)|(?:npx )?(?:tsc|jest|vitest|eslint|prettier|biome|vite|next)|pytest|ruff|mypy`;
// `git diff --output` writes a file.
const WRITES = / --output\b/;
// A word has no expansion, escape or comment, and no redirect that reaches a file.
const WORD = String.raw`(?:[\w./:=@,+*~-]|'[^']*'|"[^"$\`\\]*")+|2>&1|2>/dev/null`;
const COMMAND = String.raw`(?:${PRINTS}|${LOOKS}|${BUILDS}|sed -n '?\d+,\d+p'?(?!.* -i)|find(?!.*-(?:delete|exec|ok|f[pl])))(?: (?:${WORD}))*`;
// COMMAND stands once, as compiling the pattern costs more than running it.
const CHAIN = String.raw`^(?:${COMMAND}(?: ?(?:&&|\|\|?|;) ?(?!$)|$))+$`;

/** This matches a line of `.env`, or a search, that may be about a secret. It is loose, as it only stops printing. */
export const SECRET_NAME =
  /key|token|secret|pass|pwd|auth|cred|private|salt|dsn|database|_ur[il]|connection|:\/\/[^/\s]*@/i;

/** This holds a part of each name in sensitive/kinds.ts, and a test keeps the two in step. */
const MAY_BE_SENSITIVE =
  /\.env|\.dev\.vars|key|\.p(?:em|12|fx|pk)|\.jks|id_|cred|secret|token|passw|netrc|pgpass|(?:npm|pypi)rc|\.(?:ssh|gnupg|aws|kube|docker|codex)|shadow|hosts\.y|account/i;
// `src/*.ts` can match no sensitive file, but `*` and `.e*` can.
const OPEN_WILDCARD = /\*(?![\w*/.-]*\.(?:[cm]?[jt]sx?|md|py|go|rs)\b)/;

// In these folders, a file of any name may be sensitive.
const KEY_FOLDER = /\.(?:ssh|gnupg|aws|kube|docker|codex|config)\b/;

const mayPrintSecret = (command: string): boolean =>
  command.split(/&&|;|\|/).some((part) => new RegExp(`^ ?(?:${PRINTS}|sed) `).test(part)) &&
  (MAY_BE_SENSITIVE.test(command.replaceAll(/["']/g, '')) ||
    OPEN_WILDCARD.test(command) ||
    (/grep.* --?\w*r|rg.* -(?:\w*u|-no-ignore)/i.test(command) && SECRET_NAME.test(command)) ||
    /add.* -\w*f|add.* --f/.test(command));

const runsRoutineScripts = (command: string, cwd: string, depth: number): boolean =>
  [...command.matchAll(/(?:npm|pnpm|yarn) run\b ?([^&|;]*)/g)].every(([, words = '']) => {
    const [name = '', ...rest] = words.trim().split(' ');
    if (isTestScript(name)) return true;
    // These would lead to another package's script, or change what this one does.
    if (/\bcd /.test(command) || !/^\w[\w:-]*$/.test(name) || rest.some((word) => !word.startsWith('2>')))
      return false;
    const found = findPackage(cwd);
    const scripts = found ? scriptsFor(name, found) : [];
    return scripts.length > 0 && scripts.every(({ code }) => isRoutineCommand(code, cwd, depth + 1));
  });

/** .what = Tells whether a command is a plain chain of programs that no guard has a rule about. */
export const isRoutineCommand = (command: string, cwd: string, depth = 0): boolean =>
  command.length <= MAX_LENGTH &&
  depth <= MAX_SCRIPT_DEPTH &&
  new RegExp(CHAIN).test(command) &&
  !WRITES.test(command) &&
  !KEY_FOLDER.test(cwd) &&
  !mayPrintSecret(command) &&
  runsRoutineScripts(command, cwd, depth);

/** .what = Tells whether a file's name, and that of the file it links to, is nothing like a sensitive one. */
export const isRoutineRead = (path: string, root: string): boolean =>
  !MAY_BE_SENSITIVE.test(`${path} ${realPathOf(joinPath(root, path))}`);
