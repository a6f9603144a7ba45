import { runtimeTable } from '../shared/runtimeTable';

export const cursorConfig = runtimeTable({
  file: '.cursor/hooks.json',
  header: { version: 1 },
  base: ['hooks'],
  shape: 'flat',
  // its own limit is five follow-ups in a whole conversation; the runtime's is eight in a row
  entryOf: ({ command, seconds, nativeEvent }) => ({
    command,
    timeout: seconds,
    ...(nativeEvent === 'stop' && { loop_limit: null }),
  }),
});
