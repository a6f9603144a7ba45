/** Formats in local time. It avoids Intl, which is slow to load. */
export const formatTime = (timestamp: string | number): string => {
  const time = new Date(timestamp);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return local.toJSON()?.slice(0, 19).replace('T', ' ') ?? String(timestamp);
};
