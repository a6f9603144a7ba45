import { DoubtError } from '../../domain/errors';

const AGE = /^(\d+(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?(?: ago)?$/;
const SECONDS_IN: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** an age such as `2h`, or a date and time, which is local unless it names a zone */
export const parseSince = (text: string): number => {
  const since = text.trim();
  const [, count, unit = ''] = (/ms$/i.test(since) ? null : AGE.exec(since.toLowerCase())) ?? [];
  const seconds = SECONDS_IN[unit.charAt(0)];
  if (seconds) return Date.now() - Number(count) * seconds * 1000;
  // Date reads a bare date as UTC, while the timeline shows local time
  const time = /^\d{4}-\d\d-\d\d/.test(since)
    ? Date.parse(since.length === 10 ? `${since}T00:00` : since)
    : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new DoubtError(`--since ${text} is neither an age nor a date`, {
    mend: 'write it as 30m, 2h, 7d, 2026-03-01 or 2026-03-01T09:30',
  });
};
