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
  // It takes any failure for a refusal, and keeps its entries after the checkout of a branch that has no runtime.
  // So only exit 2 is passed on. Under PowerShell, a refusal is JSON alone.
  entryOf: ({ command, seconds, failsOpen }) => ({
    type: 'command',
    command,
    ...(failsOpen && { command: `${command} ; [ $? != 2 ] || exit 2`, powershell: `${command} ; exit 0` }),
    timeoutSec: seconds,
  }),
});
