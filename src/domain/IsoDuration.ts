export const SECONDS_PER_UNIT = {
  years: 365 * 86_400,
  months: 30 * 86_400,
  weeks: 7 * 86_400,
  days: 86_400,
  hours: 3_600,
  minutes: 60,
  seconds: 1,
  milliseconds: 0.001,
} as const;

/** an ISO 8601 duration such as `PT30S`, or its parts such as `{ minutes: 1 }` */
export type IsoDuration = string | { [Unit in keyof typeof SECONDS_PER_UNIT]?: number };
