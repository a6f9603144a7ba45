import type { AgentHealth } from '../../domain/AgentHealth';
import { ancestorsOf } from '../../support/paths';

// it has no `tools`, as VS Code reads the same files and names its tools otherwise
export const copilotHealth: AgentHealth = {
  program: 'copilot',
  files: [
    { path: '~/.copilot/settings.json', shape: 'flat', allowsComments: true },
    { path: '~/.copilot/hooks/*.json', shape: 'flat' },
    { path: '.github/hooks/*.json', shape: 'flat', rejectsBom: true },
    { path: '.github/copilot/settings.json', shape: 'flat', allowsComments: true },
    { path: '.github/copilot/settings.local.json', shape: 'flat', allowsComments: true, isPersonal: true },
  ],
  events:
    'sessionStart sessionEnd userPromptSubmitted userPromptTransformed preToolUse postToolUse postToolUseFailure preCompact agentStop notification permissionRequest subagentStart subagentStop errorOccurred ErrorOccurred'.split(
      ' ',
    ),
  momentOf: { userPromptSubmitted: 'UserPromptSubmit', agentStop: 'Stop' },
  rootVariables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  timeoutUnit: 'seconds',
  ignoresMode: true,
  switches: [[['disableAllHooks'], true]],
  readTrust: ({ root, read }) => {
    const { trustedFolders } = read('~/.copilot/config.json');
    const isTrusted =
      Array.isArray(trustedFolders) && ancestorsOf(root).some((folder) => trustedFolders.includes(folder));
    return isTrusted ? null : 'start it here, and trust the folder for later sessions too';
  },
};
