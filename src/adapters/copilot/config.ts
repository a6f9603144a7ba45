import { asAnchored, asList, orExit2 } from '../shared/runtimeTable';
import { runtimeTable } from '../shared/runtimeTable';

export const copilotConfig = runtimeTable({
  file: '.github/hooks/rhachet-hooks.json',
  isOwnFile: true,
  rejectsBom: true,
  signs: ['.github/copilot/settings.json'],
  signFolder: { path: '.github/hooks', holds: /\.json$/ },
  header: { version: 1 },
  base: ['hooks'],
  shape: 'flat',
  matcherOf: asList,
  entryOf: ({ command, seconds }) => ({ type: 'command', command, timeoutSec: seconds }),
});
