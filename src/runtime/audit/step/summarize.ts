import { redactSecrets } from '../../guards/secrets/redactSecrets';

const MAX_SUMMARY_LENGTH = 2000;
/** for a command, a path or a reason, of which a turn has many */
export const MAX_DETAIL_LENGTH = 500;

/** at most `length` characters, ending in `…` where cut, and never inside a surrogate pair */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;

/** redacts first, because no rule knows the half of a key that a cut leaves */
export const summarize = async (text: string, length: number = MAX_SUMMARY_LENGTH): Promise<string> =>
  clip(await redactSecrets(text), length);
