import { asAnchored, asList, orExit2 } from '../shared/runtimeTable';
import { runtimeTable } from '../shared/runtimeTable';

export const cursorConfig = runtimeTable({
  file: '.cursor/hooks.json',
  header: { version: 1 },
  base: ['hooks'],
  shape: 'flat',
  matcherOf: asList,
  // its own limit is five follow-ups in a whole conversation; the runtime's is eight in a row
  entryOf: ({ command, seconds, nativeEvent, failsClosed }) => ({
    command,
    timeout: seconds,
    ...(failsClosed && { failClosed: true }),
    ...(nativeEvent === 'stop' && { loop_limit: null }),
  }),
});
