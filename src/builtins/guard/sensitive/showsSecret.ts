import { readTracking } from '../../../git/losses';
import { isUnknown, type Search, type Source } from '../../../shell/Trace';
import { findSecrets } from '../../secrets/findSecrets';
import { looksGenerated } from '../../secrets/placeholders';
import { currentTextOf } from '../currentTextOf';
import { SECRET_NAME } from '../routine';

const MAX_BYTES = 2 ** 18;
const MAX_LINE = 500;

const ASSIGNMENT = /^[\s#]*(?:export\s+)?["']?([\w.-]+)["']?\s*[=:]\s*(.*)$/;
// A value of these kinds is no secret under any name: nothing, a switch, a reference, or an address with no login.
const HARMLESS_VALUE =
  /^(?:|true|false|yes|no|on|off|\d{1,2}|\$\{?\w+\}?|[a-z][\w+:]*:\/\/[\w.:-]*(?:\/[\w.-]{0,19})*)$/i;
// These names are about a secret, or about a database, but hold only a setting.
const SETTING_NAME =
  /_(?:host|port|name|user(?:name)?|ttl|timeout|expir\w*|length|enabled|provider|driver|path|file)$/i;

const isSecretLine = (line: string): boolean => {
  const [, name = '', rest] = ASSIGNMENT.exec(line) ?? [];
  const value = rest?.replace(/^(["'])(.*)\1,?\s*$/, '$2').trim();
  if (value !== undefined && HARMLESS_VALUE.test(value) && !/pass|pin|secret/i.test(value && name))
    return false;
  if ((line.match(/[\w+/-]{16,}/g) ?? []).some(looksGenerated) || /:\/\/[^/\s]*@/.test(line)) return true;
  if (value === undefined) return !/^\s*(?:#|$|[[\]{}])/.test(line);
  return SECRET_NAME.test(name) && !SETTING_NAME.test(name);
};

/** Gives no test for a pattern that is not known, that JavaScript reads otherwise, or that could take minutes. */
const testOf = ({ pattern, ignoresCase, isInverted }: Search): ((line: string) => boolean) | undefined => {
  if (isUnknown(pattern) || /\[:|\\[AKQZzpPhR]|\)[*+{]|(?:[*+}].*){4}/.test(pattern)) return undefined;
  try {
    const expression = new RegExp(pattern, ignoresCase ? 'i' : '');
    return (line) => line.length > MAX_LINE || expression.test(line) !== Boolean(isInverted);
  } catch {
    return undefined;
  }
};

/** .what = Gives the variables that a search picks. It gives them all where the pattern cannot be tried. */
export const linesPickedBy = (search: Search, lines: string[]): string[] => {
  const picks = testOf(search);
  return picks ? lines.filter((line) => picks(line.slice(0, MAX_LINE))) : lines;
};

const holdsSecret = async (lines: string[]): Promise<boolean> =>
  lines.some(isSecretLine) || (await findSecrets(lines.join('\n'))).length > 0;

/** .what = Tells whether reading or searching a file with a sensitive name would show a secret. */
export const showsSecret = async ({ path, search, isRemote }: Omit<Source, 'except'>): Promise<boolean> => {
  const text = isRemote ? '' : currentTextOf(path, MAX_BYTES);
  // Where there is no text to go by, only a search for plain and harmless names passes.
  if (!text)
    return (
      !search ||
      Boolean(search.isInverted) ||
      SECRET_NAME.test(search.pattern) ||
      !search.pattern
        .replace('(export )?', '')
        .split('|')
        .every((name) => /^\^?\(?[\w-]+\)?=?$/.test(name))
    );

  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  const picks = search && testOf(search);
  const shown = picks ? lines.filter(picks) : lines;
  if (search && !(await holdsSecret(shown))) return false;
  // What is committed is shared with everyone who has the repository, so only a real key in it counts.
  const tracking = await readTracking(path);
  if (tracking === 'committed') return (await findSecrets(shown.join('\n'))).length > 0;
  return tracking === 'untracked' || holdsSecret(shown);
};
