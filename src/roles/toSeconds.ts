import { parse, pattern } from 'iso8601-duration';
import { SECONDS_PER_UNIT } from '../domain/DeclaredRole';
import { isRecord } from '../domain/values';

const partsOf = (duration: unknown): object | null => {
  if (isRecord(duration)) return duration;
  const text = typeof duration === 'string' ? duration.trim().toUpperCase() : '';
  // The library finds a duration anywhere in a text, and would read `PT1M30` as one minute.
  if (pattern.exec(text)?.[0] !== text) return null;
  try {
    return parse(text);
  } catch {
    return null;
  }
};

/** Gives NaN for anything that is not a duration. */
export const toSeconds = (duration: unknown): number => {
  let seconds = 0;
  const parts = partsOf(duration);
  for (const [unit, amount = 0] of Object.entries(parts ?? {}))
    seconds +=
      typeof amount === 'number'
        ? amount * SECONDS_PER_UNIT[unit as keyof typeof SECONDS_PER_UNIT]
        : Number.NaN;
  // 0.1 + 0.2 must not reach a config as 0.30000000000000004.
  return parts ? Number(seconds.toPrecision(12)) : Number.NaN;
};
