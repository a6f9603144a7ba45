import { asAnchored, asList, orExit2 } from '../shared/runtimeTable';
import { runtimeTable } from '../shared/runtimeTable';

export const kiroConfig = runtimeTable({
  file: '.kiro/hooks/rhachet-hooks.json',
  isOwnFile: true,
  signFolder: { path: '.kiro/hooks', holds: /\.json$/ },
  header: { version: 'v1' },
  base: ['hooks'],
  shape: 'list',
  matcherOf: asList,
  entryOf: ({ command, seconds, nativeEvent }) => ({
    name: `rhachet-hooks ${nativeEvent}`,
    trigger: nativeEvent,
    action: { type: 'command', command },
    timeout: seconds,
  }),
});
