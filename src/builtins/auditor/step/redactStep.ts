import { isRecord } from '../../../domain/values';
import type { AgentRunContext } from '../AgentRunContext';
import { MARKER, redactSecrets } from '../redact/redactSecrets';
import { kindOfName } from '../redact/secretNames';
import { isUnusual } from '../redact/values';

const MAX_SUMMARY_LENGTH = 2000;
/** This limits a command, a path or a reason, of which a turn has many. */
export const MAX_DETAIL_LENGTH = 500;

/** Cuts a text to `length` characters, ending in `…`, and never inside a surrogate pair. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;

// Reading this much is quick, and still leaves enough text after markers have replaced its secrets.
const MAX_READ_LENGTH = 50_000;

/** It redacts before it cuts, because no rule recognises half of a key. */
export const summarize = async (
  text: string,
  length: number = MAX_SUMMARY_LENGTH,
  options?: { isId: boolean },
): Promise<string> => {
  if (text.length <= MAX_READ_LENGTH) return clip(await redactSecrets(text, options), length);
  const start = text.slice(0, MAX_READ_LENGTH).replace(/\s\S{0,200}$/, '');
  return clip(`${await redactSecrets(start, options)}…`, length);
};

/** `key` names the value, and `isSecret` says that a key further up has marked it as a secret. */
const redactValue = async (value: unknown, key: string, isSecret: boolean): Promise<unknown> => {
  const kind = kindOfName(key);
  // `{ pass: 12, fail: 0 }` counts tests.
  const isCount = key === 'pass' && typeof value === 'number';
  const isBlanked = isSecret || ((kind === 'password' || kind === 'secret') && !isCount);
  if (Array.isArray(value)) {
    // In a list of arguments, a flag names the next item.
    const keyAt = (at: number): string => (/^--?\w[\w-]*$/.test(String(value[at - 1])) ? value[at - 1] : key);
    return Promise.all(value.map((item, at) => redactValue(item, String(keyAt(at)), isBlanked)));
  }
  if (isRecord(value)) {
    const label = value.name ?? value.key;
    const entries = Object.entries(value).map(async ([name, item]) => [
      await summarize(name),
      await redactValue(item, name === 'value' && typeof label === 'string' ? label : name, isBlanked),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }
  if (typeof value !== 'string') return typeof value === 'number' && isBlanked ? MARKER : value;
  if (isBlanked || (kind === 'maybe' && (isUnusual(value) || /tokens$/i.test(key)))) return MARKER;
  // Agents generate their session ids, and `--run` must find them.
  return summarize(value, MAX_SUMMARY_LENGTH, { isId: /(?:^id|_id|Id)$/.test(key) });
};

/** Redacts and cuts every string of a step, keys included, and blanks whatever a key calls a secret. */
export const redactStep = (step: AgentRunContext): Promise<AgentRunContext> =>
  redactValue(step, '', false) as Promise<AgentRunContext>;
