import { asList, orExit2, runtimeTable } from '../shared/runtimeTable';

export const kiroConfig = runtimeTable({
  file: '.kiro/hooks/rhachet-hooks.json',
  isOwnFile: true,
  signFolder: { path: '.kiro/hooks', holds: /\.json$/ },
  header: { version: 'v1' },
  base: ['hooks'],
  shape: 'list',
  matcherOf: asList,
  entryOf: (input) => ({
    name: `rhachet-hooks ${input.nativeEvent}`,
    trigger: input.nativeEvent,
    action: { type: 'command', command: orExit2(input) },
    timeout: input.seconds,
  }),
});
