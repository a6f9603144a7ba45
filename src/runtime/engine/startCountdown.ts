/** a longer delay makes a timer fire at once */
export const MAX_DELAY = 2 ** 31 - 1;

export interface Countdown {
  pause: () => void;
  resume: () => void;
}

/** calls `onExpiry` when `limit` milliseconds have passed outside of pauses */
export const startCountdown = (input: { limit: number; onExpiry: () => void }): Countdown => {
  let left = input.limit;
  let running: { since: number; timer: NodeJS.Timeout } | null = null;
  const resume = (): void => {
    running = { since: Date.now(), timer: setTimeout(input.onExpiry, Math.min(left, MAX_DELAY)) };
  };
  const pause = (): void => {
    if (!running) return;
    clearTimeout(running.timer);
    left -= Date.now() - running.since;
    running = null;
    // no timer fires while synchronous code overruns
    if (left < 0) input.onExpiry();
  };
  resume();
  return { pause, resume };
};
