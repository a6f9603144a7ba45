import { isRecord } from '../../domain/values';
import { MARKER, redactSecrets } from '../../guards/secrets/redactSecrets';
import type { AgentRunContext } from '../AgentRunContext';

const MAX_SUMMARY_LENGTH = 2000;
/** for a command, a path or a reason, of which a turn has many */
export const MAX_DETAIL_LENGTH = 500;

/** at most `length` characters, ending in `…` where cut, and never inside a surrogate pair */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;

/** redacts first, because no rule knows the half of a key that a cut leaves */
export const summarize = async (text: string, length: number = MAX_SUMMARY_LENGTH): Promise<string> =>
  clip(await redactSecrets(text), length);

const SECRET_KEY =
  /(pass(word|wd|phrase)|secret|token|credential|authorization|cookie|(api|access|private|secret)[-_ ]?key)s?$/i;
// in capitals only: `issue_key` and `tests_pass` are no secrets
const SECRET_VARIABLE = /_(?:PASS|PWD|KEY|PAT)$/;
// `tokens: { input: 900 }` counts a model's usage
const COUNT_KEY = /tokens$/i;

const redactValue = async (value: unknown, secretKey?: string): Promise<unknown> => {
  if (Array.isArray(value)) return Promise.all(value.map((item) => redactValue(item, secretKey)));
  if (isRecord(value)) {
    const entries = Object.entries(value).map(async ([key, item]) => [
      await summarize(key),
      await redactValue(item, SECRET_KEY.test(key) || SECRET_VARIABLE.test(key) ? key : secretKey),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }
  if (typeof value === 'string') return secretKey ? MARKER : summarize(value);
  return typeof value === 'number' && secretKey && !COUNT_KEY.test(secretKey) ? MARKER : value;
};

/** redacts and cuts every string of a step, keys included, and blanks whatever a key calls a secret */
export const redactStep = (step: AgentRunContext): Promise<AgentRunContext> =>
  redactValue(step) as Promise<AgentRunContext>;
