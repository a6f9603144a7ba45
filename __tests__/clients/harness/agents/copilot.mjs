import { KEY } from './launchValues.mjs';

export const copilot = {
  launch: ({ url, prompt, trust, model = 'claude-sonnet-4.5' }) => ({
    args: ['--allow-all-tools', '--prompt', prompt],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: model,
      ...(trust && { COPILOT_ALLOW_ALL: 'true' }),
    },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'bash', args: { command, description: 'run' } }),
    read: ({ path }) => ({ tool: 'view', args: { path } }),
    write: ({ path, content }) => ({ tool: 'create', args: { path, file_text: content } }),
    edit: ({ path, from, to }) => ({ tool: 'edit', args: { path, old_str: from, new_str: to } }),
  },
};
