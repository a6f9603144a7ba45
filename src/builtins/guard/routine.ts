// Most of what an agent does concerns no guard, and loading the parser is most of what the guards cost.
// So these tests come first. They may say no to anything, but must never say yes to what a guard would stop.
import { findPackage, isTestScript, scriptsFor } from '../../shell/readScripts';
import { joinPath, realPathOf, statOf } from '../../support/realPath';
import { currentTextOf } from './currentTextOf';

const MAX_LENGTH = 4000;
const MAX_SCRIPT_DEPTH = 3;

// `git add` stands here because it, too, must not be given a secret file.
const PRINTS =
  'cat head tail grep egrep rg diff nl cut jq sort uniq awk sed git:diff git:log git:show git:blame git:add';
const OTHERS = `cd ls pwd wc echo which mkdir date sleep true stat du df file tree ps lsof tr test basename dirname find
  git:status git:commit git:fetch git:pull git:rev-parse git:rev-list git:ls-files git:ls-tree git:check-ignore git:grep
  git:merge-base git:describe git:shortlog git:remote git:ls-remote git:tag git:branch git:push git:stash git:config git:checkout
  gh:pr gh:run gh:issue gh:search gh:api gh:release gh:repo make tsc jest vitest eslint prettier biome vite next pytest ruff
  mypy gofmt golangci-lint npx:tsc npx:jest npx:vitest npx:eslint npx:prettier npx:biome npx:vite npx:next mise:run
  go:build go:test go:vet go:fmt go:doc go:mod go:list go:env go:version cargo:build cargo:test cargo:check cargo:clippy
  cargo:fmt npm:test npm:run npm:install npm:ci npm:view npm:ls pnpm:test pnpm:run pnpm:install yarn:test yarn:run
  yarn:install bun:test bun:run bun:install`;

const HARMLESS_TASK = /^(?!.*(?:clean|reset|wipe|purge|nuke|drop))/is;

/** A program of those lists is routine only if the words after its name also match here. */
const ONLY_WITH: Record<string, RegExp | undefined> = {
  sed: /^(?!.* (?:-\w*i|--in))-n [\d$]/,
  find: /^(?!.*-(?:delete|exec|ok|f[pl]))/s,
  make: HARMLESS_TASK,
  'mise:run': HARMLESS_TASK,
  sort: /^(?!.*-\w*o)/s,
  awk: /^(?!.*(?:system|inplace))/s,
  'git:branch': /^(?!.*(?:^| )(?:-\w*[dD]|--d))/s,
  'git:push': /^(?:(?:-u|-q|--set-upstream|--tags|\w[\w/.-]*)(?: |$))*$/,
  'git:checkout': /^(?:-q )?-b [\w/.-]+(?: -q)?$/,
  'git:stash': /^list\b/,
  'gh:issue': /^(?:view|list|create|comment)\b/,
  'gh:pr': /^(?:view|list|diff|checks|status|create|comment|edit)\b/,
  'gh:run': /^(?:view|list|watch)\b/,
  'gh:release': /^(?:view|list)\b/,
  'gh:repo': /^view\b/,
  'gh:api': /^(?!.*(?:-X|--m))/s,
};

// Compiling a pattern costs more than this whole test of a command, so plain searches serve wherever they can.
const hasName = (list: string, name: string): boolean => list.replaceAll('\n', '').split(' ').includes(name);

// A token is a separator, a redirect that reaches no file, or a word with no expansion or comment.
// PowerShell's backslash escapes nothing, so no word may rest on one before a quote, a `$` or a backtick.
const TOKEN =
  / *(?:&&|\|\|?|;|\n|(?:2>&1|2?> ?\/dev\/null)(?![^ ;&|\n])|(?:[\w./:=@,+*~^%-]|'[^']*'|"(?:[^"$`\\]|\\[^"$`]|\$(?=[")|]))*")+(?![^ ;&|\n]))/gy;

/** Splits a plain chain into the words of each program, without their quotes. Other syntax gives nothing. */
const splitChain = (command: string): string[][] | undefined => {
  const programs: string[][] = [[]];
  const tokens = command.match(TOKEN) ?? [];
  if (tokens.join('').length < command.length) return undefined;
  for (const token of tokens.map((token) => (token.endsWith('\n') ? ';' : token.trim())))
    if (hasName('&& || | ;', token)) programs.push([]);
    else if (token.includes('"') || token.includes("'"))
      programs.at(-1)?.push(token.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
    else if (!token.includes('>')) programs.at(-1)?.push(token);
  return programs.filter((words) => words.length > 0);
};

/** This matches a line of `.env`, or a search, that may be about a secret. It is loose, as it only stops printing. */
export const SECRET_NAME =
  /key|token|secret|pass|pwd|auth|cred|private|salt|dsn|database|_ur[il]|connection|:\/\/[^/\s]*@/i;

/** This holds a part of each name in sensitive/kinds.ts, and a test keeps the two in step. */
const MAY_BE_SENSITIVE =
  /\.env|\.dev\.vars|key|\.p(?:em|12|fx|pk)|\.jks|id_|cred|secret|token|passw|netrc|pgpass|(?:npm|pypi)rc|\.(?:ssh|gnupg|aws|kube|docker|codex)|shadow|hosts\.y|account|undo.contents|last-stop/i;
// In these folders, a file of any name may be sensitive.
const KEY_FOLDER = /\.(?:ssh|gnupg|aws|kube|docker|codex|config)\b/;
// `src/auth/token.ts` and `src/*.ts` are no sensitive files, but `*` and `.e*` may match one.
const SOURCE_FILE = /^(?!.*(?:^|\/)\.\w)(?!.*(?:id_|shadow)).*\.(?:[cm]?[jt]sx?|md|py|go|rs)$/;

const mayPrintSecret = (name: string, args: string[]): boolean => {
  const text = args.join(' ');
  if (name === 'git:add' && /(?:^| )(?:-\w*f|--f)/.test(text)) return true;
  if (
    name.endsWith('grep')
      ? /(?:^| )--?\w*r/i.test(text)
      : name === 'rg' && /(?:^| )-(?:\w*u|-no-ignore)/.test(text)
  )
    if (SECRET_NAME.test(text)) return true;
  // The first word that is no option is the pattern or the script, and names no file.
  const isScripted =
    hasName('grep egrep rg awk jq', name) && !/(?:^| )(?:-\w*[ef]|--(?:reg|file))/.test(text);
  const script = isScripted ? args.findIndex((arg) => arg[0] !== '-') : -1;
  const mayBeSensitive = (text: string): boolean =>
    text.includes('*') || text.includes('?') || text.includes('[') || MAY_BE_SENSITIVE.test(text);
  const files = args.filter(
    (arg, at) =>
      at !== script && !['--include', '--exclude', '--grep'].some((option) => arg.startsWith(option)),
  );
  return (
    mayBeSensitive(files.join(' ')) && files.some((file) => mayBeSensitive(file) && !SOURCE_FILE.test(file))
  );
};

/** Tells whether a folder in `cwd` is a cache, or is build output by its name and by a plain line that ignores it. */
const isRebuilt = (name: string, cwd: string): boolean => {
  if (/^(?:node_modules|__pycache__|\.next|\.turbo|\.[a-z]+_cache)$/.test(name)) return true;
  if (!/^(?:dist|build|out|target|coverage)$/.test(name)) return false;
  if (!statOf(joinPath(cwd, name))) return true;
  const rules = ['.gitignore', '.git/info/exclude']
    .map((file) => currentTextOf(joinPath(cwd, file)))
    .join('\n');
  return new RegExp(`^/?${name}/?\r?$`, 'm').test(rules) && !new RegExp(`^!.*${name}`, 'm').test(rules);
};

const runsRoutineScript = (
  [name = '', ...rest]: string[],
  cwd: string | undefined,
  depth: number,
): boolean => {
  if (isTestScript(name)) return true;
  // More words would lead to another package's script, or change what this one does.
  const found = cwd && rest.length === 0 && findPackage(cwd);
  const scripts = found ? scriptsFor(name, found) : [];
  return (
    scripts.length > 0 &&
    scripts.every(({ code }) => isRoutineCommand(code, found ? found.folder : '', depth + 1))
  );
};

/** `cwd` is absent once the chain has left the folder that it started in. */
const isRoutineProgram = (all: string[], cwd: string | undefined, depth: number): boolean => {
  const [program = '', ...words] = all.slice(
    Math.max(
      0,
      all.findIndex((word) => !word.includes('=') || !/^[A-Z][A-Z\d_]*=/.test(word)),
    ),
  );
  if (program === 'rm')
    return (
      cwd !== undefined &&
      /^-[rf]+$/.test(words[0] ?? '') &&
      words.slice(1).every((word) => isRebuilt(word, cwd))
    );
  const hasVerb = hasName('git gh go cargo npm npx pnpm yarn bun mise', program);
  const [name, args] = hasVerb ? [`${program}:${words[0]}`, words.slice(1)] : [program, words];
  const prints = hasName(PRINTS, name);
  if (!name || (!hasVerb && name.includes(':')) || !(prints || hasName(OTHERS, name))) return false;
  if (ONLY_WITH[name]?.test(args.join(' ')) === false || args.some((arg) => arg.startsWith('--output')))
    return false;
  if (name === 'cd') return !KEY_FOLDER.test(args.join(' ')) && !/etc/.test(args.join(' '));
  if (name.endsWith(':run') && !hasName('gh mise', program)) return runsRoutineScript(args, cwd, depth);
  return !prints || !mayPrintSecret(name, args);
};

/** .what = Tells whether a command is a plain chain of programs that no guard has a rule about. */
export const isRoutineCommand = (command: string, cwd: string, depth = 0): boolean => {
  if (command.length > MAX_LENGTH || depth > MAX_SCRIPT_DEPTH || KEY_FOLDER.test(cwd)) return false;
  const programs = splitChain(command.trim());
  const stays = !programs?.some((words) => words.includes('cd'));
  return Boolean(programs?.every((words) => isRoutineProgram(words, stays ? cwd : undefined, depth)));
};

const bothNamesOf = (path: string, root: string): string[] => [path, realPathOf(joinPath(root, path))];

/** .what = Tells whether a file's name, and that of the file it links to, is nothing like a sensitive one. */
export const isRoutinePath = (path: string, root: string): boolean =>
  !bothNamesOf(path, root).some((name) => MAY_BE_SENSITIVE.test(name));

/** These are our own files and settings, and the agents' folders and the settings in them. */
export const SETTINGS_PATH =
  /[\\/]\.rhachet-hooks(?:[\\/]|$)|[\\/]rhachet-hooks(?:[\\/](?:.*%|$)|$)|(?:^|[\\/])(?:(?:package|rhachet-hooks(?:\.lock)?)\.json|rhachet-hooks\.config\.\w+|(?:opencode|kilo)\.jsonc?|\.(?:claude|clinerules|codex|gemini|qwen|cursor|factory|codebuddy|copilot|kiro|pi|opencode|kilo|github[\\/](?:hooks|copilot))(?:[\\/](?:hooks[\\/])?[^\\/]+)?)$/;

export const mayChangeSettings = (path: string, root: string): boolean =>
  bothNamesOf(path, root).some((name) => SETTINGS_PATH.test(name));
