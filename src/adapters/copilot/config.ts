import { asList, runtimeTable } from '../shared/runtimeTable';

export const copilotConfig = runtimeTable({
  file: '.github/hooks/rhachet-hooks.json',
  isOwnFile: true,
  rejectsBom: true,
  signs: ['.github/copilot/settings.json'],
  signFolder: { path: '.github/hooks', holds: /\.json$/ },
  header: { version: 1 },
  base: ['hooks'],
  shape: 'flat',
  // a permission request has other names for the tools
  matcherOf: (tools, event) => (event === 'PermissionRequest' ? '*' : asList(tools)),
  entryOf: ({ command, seconds }) => ({ type: 'command', command, timeoutSec: seconds }),
});
