import { join } from 'node:path';
import { ancestorsInRepoOf, findPackageFolder, posixRelative } from '../support/paths';
import { eolOf, quoteForShell } from '../support/text';

const SKIPPED =
  'rhachet-hooks: hooks not checked. Install the dependencies (or rhachet-hooks itself), and put node on the PATH.';

// This matches comments, and whole lines that only prepare the shell, such as nvm's.
const PREAMBLE =
  /^\s*(#|$)|^(\[ [^\]]*\] && )?(\\?\.|source|export|set|nvm|eval) .*[^\\&|({\s]\s*$|^\w*PATH=\S+\s*$/;

export interface Place {
  root: string;
  /** The hook manager runs the line in this folder. */
  from: string;
}

/**
 * .what = The command runs the project's install, or else one on the PATH. With neither, it warns and lets the commit
 *        through.
 * .why = A GUI client has no npx. The command has no double quotes, so that a lint-staged task can hold it.
 */
export const hookCommandOf = ({ root, from }: Place): string => {
  const installed = findPackageFolder({ name: 'rhachet-hooks', from: root });
  const home = ancestorsInRepoOf(root)?.find(
    (folder) => join(folder, 'node_modules/rhachet-hooks') === installed,
  );
  const bins = quoteForShell(`./${posixRelative(from, join(home ?? root, 'node_modules/.bin'))}`);
  const cwd = from === root ? '' : ` --cwd ${quoteForShell(posixRelative(from, root))}`;
  const canRun = 'command -v rhachet-hooks >/dev/null && command -v node >/dev/null';
  return `(PATH=${bins}:$PATH; if ${canRun}; then rhachet-hooks pre-commit${cwd}; else echo ${quoteForShell(SKIPPED)} >&2; fi) || exit`;
};

/** The comment swallows the carriage return that `core.autocrlf` adds, which would be a syntax error. */
export const hookLineOf = (place: Place): string => `${hookCommandOf(place)} # syncs the agents' hooks`;

/** Accepts a call in any wording, but only for this project, since a monorepo has one line for each. */
export const callsPreCommit = (text: string | null, place: Place): boolean =>
  (text ?? '').split('\n').some((line) => {
    if (!/^[^#]*rhachet-hooks\S* pre-commit/.test(line)) return false;
    const folder = /--cwd[ =](?:'([^']*)'|"([^"]*)"|([^\s;"']+))/.exec(line)?.slice(1).join('') ?? '.';
    return posixRelative(place.root, join(place.from, folder)) === '.';
  });

// These match the lines that `init` writes and that its first release wrote. A line that someone has changed is theirs.
const CWD = String.raw`(?: --cwd (?:\S+|'.+'))?`;
const WARNING = String.raw`; else echo 'rhachet-hooks: hooks not checked\.[^']*' >&2; fi`;
const CURRENT = new RegExp(
  String.raw`^\(PATH=.+; then rhachet-hooks pre-commit${CWD}${WARNING}\) \|\| exit(?: #.*)?\s*$`,
);
const FIRST_RELEASE = new RegExp(
  String.raw`^if \[ -x .+; then .+/rhachet-hooks'? pre-commit${CWD} \|\| exit${WARNING}\s*$`,
);

export const isOutdatedLine = (line: string, place: Place): boolean =>
  FIRST_RELEASE.test(line) && callsPreCommit(line, place);

export const isGeneratedLine = (line: string, place: Place): boolean =>
  (CURRENT.test(line) || FIRST_RELEASE.test(line)) && callsPreCommit(line, place);

/** Each line keeps its line end. */
export const linesOf = (script: string): string[] => script.split(/(?<=\n)/);

const SHEBANG = '#!/usr/bin/env sh\n';
const HUSKY_8_HEADER = `${SHEBANG}. "$(dirname -- "$0")/_/husky.sh"\n\n`;

/** Gives the first lines of a script that we create. */
export const headerOf = ({ isHusky8 }: { isHusky8: boolean }): string =>
  isHusky8 ? HUSKY_8_HEADER : SHEBANG;

/** Husky 8's own script starts the hook anew, so every line above it runs twice. */
const indexAfterHusky = (lines: string[]): number => {
  const at = lines.findLastIndex((text) => /^[^#]*\/husky\.sh/.test(text));
  const isInBlock = /^\s/.test(lines[at] ?? '');
  return (
    1 +
    (isInBlock
      ? Math.max(
          at,
          lines.findIndex((text, index) => index > at && /^fi\b/.test(text)),
        )
      : at)
  );
};

const hasOpenQuote = (text: string): boolean =>
  !/^\s*#/.test(text) && /["']/.test(text.replace(/"[^"]*"|'[^']*'/g, ''));

/** The line goes ahead of the script's own work. After it, the line might never be reached, or might hide a failure. */
export const insertLine = ({ script, line }: { script: string; line: string }): string => {
  const eol = eolOf(script);
  const lines = linesOf(script);
  const first = indexAfterHusky(lines);
  let at = lines.findIndex((text, index) => index >= first && (!PREAMBLE.test(text) || hasOpenQuote(text)));
  if (at < 0) return `${script}${script.endsWith('\n') ? '' : eol}${line}${eol}`;
  // A comment stays with the command below it.
  while (/^#(?!!)/.test(lines[at - 1] ?? '')) at -= 1;
  return lines.toSpliced(at, 0, `${line}${eol}`).join('');
};
