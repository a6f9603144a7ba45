import type { AgentHealth } from '../../domain/AgentHealth';
import { likely } from '../../domain/Problem';
import { isOlderVersion } from '../../domain/values';
import { readApprovals } from './approvals';

export const codexHealth: AgentHealth = {
  program: 'codex',
  files: [
    { path: '~/.codex/config.toml' },
    { path: '~/.codex/hooks.json' },
    { path: '.codex/config.toml' },
    { path: '.codex/hooks.json', rejectsBom: true, topKeys: ['hooks', 'description'] },
  ],
  tools: ['Bash', 'apply_patch', 'Write', 'Edit', 'Agent', 'spawn_agent', 'update_plan', 'view_image'],
  separators: '|',
  timeoutUnit: 'seconds',
  switches: [
    [['features', 'hooks'], false],
    [['features', 'codex_hooks'], false],
  ],
  judgeVersion: (version) =>
    isOlderVersion(version, '0.166.0')
      ? [
          likely(
            'agent-outdated',
            `Version ${version} may not tell hooks in which folder a command runs, so a guard can misjudge a relative path.`,
            'Upgrade it to 0.166.0 or later.',
          ),
        ]
      : [],
  readTrust: readApprovals,
};
