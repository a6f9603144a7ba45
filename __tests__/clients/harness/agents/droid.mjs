import { json, KEY } from './launchValues.mjs';

export const droid = {
  launch: ({ url, prompt, model = 'mock-model' }) => ({
    args: ['exec', '--auto', 'high', '--model', 'custom:mock-0', prompt],
    files: {
      '.factory/settings.json': json({
        customModels: [
          {
            model,
            displayName: 'mock',
            baseUrl: `${url}/v1`,
            apiKey: KEY,
            provider: 'generic-chat-completion-api',
          },
        ],
      }),
    },
  }),
  tools: {
    shell: ({ command }) => ({
      tool: 'Execute',
      args: { command, summary: 'run', riskLevel: 'low', riskLevelReason: 'scripted' },
    }),
    read: ({ path }) => ({ tool: 'Read', args: { file_path: path } }),
    write: ({ path, content }) => ({ tool: 'Create', args: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({ tool: 'Edit', args: { file_path: path, old_str: from, new_str: to } }),
  },
};
