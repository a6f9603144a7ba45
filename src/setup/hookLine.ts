import { join } from 'node:path';
import { ancestorsInRepoOf, findPackageFolder, posixRelative } from '../support/paths';
import { eolOf, quoteForShell } from '../support/text';

const SKIPPED = 'rhachet-hooks: hooks not checked. Install the dependencies, and put node on the PATH.';

// comments, and whole lines that only prepare the shell, such as husky's and nvm's
const PREAMBLE =
  /^\s*(#|$)|^(\[ [^\]]*\] && )?(\\?\.|source|export|set|nvm|eval) .*[^\\&|({\s]\s*$|^\w*PATH=\S+\s*$/;

interface Place {
  root: string;
  /** the folder in which the hook manager runs the line */
  from: string;
}

const argumentsOf = ({ root, from }: Place): string =>
  from === root ? 'pre-commit' : `pre-commit --cwd ${quoteForShell(posixRelative(from, root))}`;

/** calls the bin by its path, as a GUI client has no npx; where it cannot run, it warns and lets the commit through */
export const hookLineOf = (place: Place): string => {
  const { root, from } = place;
  const installed = findPackageFolder({ name: 'rhachet-hooks', from: root });
  const home = ancestorsInRepoOf(root)?.find(
    (folder) => join(folder, 'node_modules/rhachet-hooks') === installed,
  );
  const bin = quoteForShell(
    `./${posixRelative(from, join(home ?? root, 'node_modules/.bin/rhachet-hooks'))}`,
  );
  return `if [ -x ${bin} ] && command -v node >/dev/null; then ${bin} ${argumentsOf(place)} || exit; else echo ${quoteForShell(SKIPPED)} >&2; fi`;
};

/** in any wording, but for this project: a monorepo has one line for each */
export const callsPreCommit = (text: string | null, place: Place): boolean =>
  (text ?? '').split('\n').some((line) => {
    if (!/^[^#]*rhachet-hooks\S* pre-commit/.test(line)) return false;
    const folder = /--cwd[ =](?:'([^']*)'|"([^"]*)"|([^\s;"']+))/.exec(line)?.slice(1).join('') ?? '.';
    return posixRelative(place.root, join(place.from, folder)) === '.';
  });

/** ahead of the script's own work: after it, the line might never be reached, or hide a failure's exit code */
export const insertLine = ({ script, line }: { script: string | null; line: string }): string => {
  if (!script?.trim()) return `#!/usr/bin/env sh\n${line}\n`;
  const eol = eolOf(script);
  const lines = script.split(/(?<=\n)/);
  const hasOpenQuote = (text: string): boolean =>
    !/^\s*#/.test(text) && /["']/.test(text.replace(/"[^"]*"|'[^']*'/g, ''));
  let at = lines.findIndex((text) => !PREAMBLE.test(text) || hasOpenQuote(text));
  if (at < 0) return `${script}${script.endsWith('\n') ? '' : eol}${line}${eol}`;
  // a comment stays with the command below it
  while (/^#(?!!)/.test(lines[at - 1] ?? '')) at -= 1;
  return lines.toSpliced(at, 0, `${line}${eol}`).join('');
};
