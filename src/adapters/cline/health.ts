import type { AgentHealth } from '../../domain/AgentHealth';

export const clineHealth: AgentHealth = {
  program: 'cline',
  files: [],
  scripts: {
    folders: ['.clinerules/hooks', '.cline/hooks'],
    names: /^(Task[A-Z]\w+|P(re|ost)ToolUse|UserPromptSubmit|PreCompact|SessionShutdown)(\.\w+)?$/,
  },
};
