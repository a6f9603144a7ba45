import { posix } from 'node:path';
import { expandGlob } from '../../../shell/expandGlob';
import { inlineCodeOf } from '../../../shell/interpreters';
import { readArgs } from '../../../shell/readArgs';
import { asNativePath } from '../../../shell/Scope';
import { type FileEffect, isUnknown, type ProgramCall, type Trace } from '../../../shell/Trace';
import { statOf } from '../../../support/realPath';
import { currentTextOf } from '../currentTextOf';
import type { Finding } from '../defineGuard';
import { SETTINGS_PATH } from '../routine';
import { judgeChange, LOOSENS } from './judgeSettings';

const ALLOWS_ITSELF: Finding = {
  blocked: true,
  isFinal: true,
  rule: 'only a person runs allow',
  reason:
    'Refused: only a person may run `allow`. Show the user the line, to run in a terminal of their own.',
};

/** Gives the arguments of our own command line, however it is started. */
const ownArgsOf = ({ forms }: ProgramCall): string[] | undefined => {
  const words = forms.at(-1) ?? [];
  const at = words.findIndex((word) =>
    /rhachet-hooks(?:-action)?(?:[@#].*|\.cmd|\/run|\/dist\/cli\.js)?$/.test(word.replaceAll('\\', '/')),
  );
  return at === 0 || (at > 0 && /(?:node|bun|deno|pnpm|yarn)(?:\.exe)?$/.test(words[0] ?? ''))
    ? words.slice(at + 1)
    : undefined;
};

const allowsItself = (run: ProgramCall): boolean => {
  const [verb, ...rest] = ownArgsOf(run) ?? [];
  const { operands, has } = readArgs(rest, 'cwd');
  return verb === 'allow' && !has('h help remove') && (operands.length > 0 || has('last'));
};

const NAMES_OPENING =
  /allow(?:Commands|Secrets|Paths)|disableAllHooks|hooksConfig|\b(?:codex_)?hooks ?= ?false/;
// These are the ways in which `jq`, `sed` and scripts take the hooks or the role out of a file.
const DROPS_GUARD =
  /\bdel(?:\(|ete )[^)]{0,40}(?:hooks["'\]]{0,3}(?:[);\s]|$)|PreToolUse["'\]]{0,3}\)|roles)|PreToolUse\W{0,3}(?:\[\d*\])?\W{1,3}matcher\W{0,3} ?\|?=[^=]|\bs\W(?:\\?\|)?(?:Bash|mcp__)|\.pop\(["'](?:rhachet-)?hooks|\.hooks ?= ?\{\}|\bdisable["'\]]{0,3} ?\+?=|s\W[^\n]{0,8}"guard"|(?:rhachet-hooks|"guard")[^\n]{0,20}\/d\b/;

const loosensByWords = (text: string): boolean => NAMES_OPENING.test(text) || DROPS_GUARD.test(text);

const loosensByRun = (run: ProgramCall): boolean => {
  const { name, args } = run;
  if (args.includes('--help') || args.includes('--dry-run')) return false;
  if (ownArgsOf(run)?.[0] === 'uninstall') return true;
  const line = [name, ...args].join(' ');
  if (
    /^p?npm pkg (?:set .*rhachet-hooks\W+(?:guard|disable)|delete .*rhachet-hooks(?:\.roles\S*)?(?: |$))/.test(
      line,
    )
  )
    return true;
  if (/^claude config set .*disableAllHooks true|^codex features disable (?:codex_)?hooks/.test(line))
    return true;
  const code = inlineCodeOf(run);
  const namesSettings = code.split(/["'`]/).some((text) => SETTINGS_PATH.test(text));
  return namesSettings && /write|dump/.test(code) && loosensByWords(code);
};

const filesBelow = (path: string): string[] =>
  statOf(path)?.isDirectory()
    ? ['*.*', 'hooks/*'].flatMap((glob) => expandGlob(`${path}/${glob}`).slice(1))
    : [];

const judgeEffect = (change: FileEffect, { command }: Trace, root: string): Finding | undefined => {
  const { how, content, sources = [], isEdit, run } = change;
  // Git brings back only what a person has committed.
  if (change.isRemote || (run?.name === 'git' && how === 'write')) return undefined;
  const textAfter = (before: string): string => {
    if (how !== 'write') return '';
    // Where the new text is not known, the words of the command tell what it is after.
    const guess = loosensByWords(command) ? `${before}\ndisableAllHooks: true` : before;
    const [source] = sources;
    const copied = source && !content ? currentTextOf(asNativePath(source.path)) : '';
    if (isEdit) return `${guess}\n${content ?? ''}`;
    return content !== undefined && !isUnknown(content)
      ? content
      : loosensByWords(command)
        ? guess
        : copied || guess;
  };
  const named = expandGlob(asNativePath(posix.resolve(change.path))).filter((path) =>
    SETTINGS_PATH.test(path),
  );
  for (const path of how === 'write' ? named : [...named, ...named.flatMap(filesBelow)]) {
    const finding = judgeChange({ path, textAfter }, root);
    if (finding) return finding;
  }
  return undefined;
};

/** .what = Stops a command by which the agent would loosen its own guards. */
export const judgeShellSettings = ({ trace }: { trace: Trace }, root: string): Finding | undefined => {
  if (trace.runs.some(allowsItself)) return ALLOWS_ITSELF;
  if (trace.runs.some(loosensByRun)) return LOOSENS;
  for (const change of trace.changes) {
    const finding = judgeEffect(change, trace, root);
    if (finding) return finding;
  }
  return undefined;
};
