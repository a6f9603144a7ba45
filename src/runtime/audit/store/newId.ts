const inBase36 = (value: number, width: number): string =>
  Math.floor(value).toString(36).padStart(width, '0');

/** sorts by time, to the millisecond; it guards nothing, so it is not worth loading `crypto` for */
export const newId = (): string => `${inBase36(Date.now(), 9)}${inBase36(Math.random() * 36 ** 7, 7)}`;
