import { asAnchored, commandEntry, orExit2, runtimeTable } from '../shared/runtimeTable';

export const qwenConfig = runtimeTable({
  file: '.qwen/settings.json',
  base: ['hooks'],
  shape: 'grouped',
  allowsComments: true,
  matcherOf: asAnchored,
  // it reads a timeout from 1000 up as milliseconds
  entryOf: (input) =>
    commandEntry({
      ...input,
      command: orExit2(input),
      seconds: input.seconds < 1000 ? input.seconds : input.seconds * 1000,
    }),
});
