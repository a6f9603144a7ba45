import type { AgentHealth } from '../../domain/AgentHealth';
import { ancestorsOf } from '../../support/paths';

export const piHealth: AgentHealth = {
  program: 'pi',
  files: [],
  scripts: { folders: ['.pi/extensions'], names: /\.[jt]s$/ },
  needsRootStart: true,
  readTrust: ({ root, read }) => {
    const decisions = read('~/.pi/agent/trust.json');
    const nearest = ancestorsOf(root)
      .map((folder) => decisions[folder])
      .find((decision) => typeof decision === 'boolean');
    const isTrusted = nearest ?? read('~/.pi/agent/settings.json').defaultProjectTrust === 'always';
    return isTrusted ? null : 'start it here, and run /trust; until then a headless run needs --approve';
  },
};
