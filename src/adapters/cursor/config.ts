import { EVENTS } from '../../domain/events';
import { asList, runtimeTable } from '../shared/runtimeTable';

export const cursorConfig = runtimeTable({
  file: '.cursor/hooks.json',
  header: { version: 1 },
  base: ['hooks'],
  shape: 'flat',
  matcherOf: asList,
  // its own limit is five follow-ups in a whole conversation; the runtime's is eight in a row
  entryOf: ({ command, seconds, event, failsClosed }) => ({
    command,
    timeout: seconds,
    ...(failsClosed && { failClosed: true }),
    ...(EVENTS[event].blocks === 'ending' && { loop_limit: null }),
  }),
});
