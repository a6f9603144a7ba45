import { asAnchored, runtimeTable } from '../shared/runtimeTable';

export const geminiConfig = runtimeTable({
  file: '.gemini/settings.json',
  base: ['hooks'],
  shape: 'grouped',
  allowsComments: true,
  rejectsBom: true,
  matcherOf: asAnchored,
  entryOf: ({ command, seconds }) => ({
    name: 'rhachet-hooks',
    type: 'command',
    command,
    timeout: seconds * 1000,
  }),
});
