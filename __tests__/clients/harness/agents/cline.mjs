import { KEY } from './launchValues.mjs';

export const cline = {
  launch: ({ url, prompt, model = 'mock-model' }) => ({
    setup: [
      'auth',
      '--provider',
      'openai-compatible',
      '--apikey',
      KEY,
      '--modelid',
      model,
      '--baseurl',
      `${url}/v1`,
    ],
    args: ['--act', '--auto-approve', 'true', prompt],
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'run_commands', args: { commands: [command] } }),
    read: ({ path }) => ({ tool: 'read_files', args: { files: [{ path }] } }),
    write: ({ path, content }) => ({ tool: 'editor', args: { path, new_text: content } }),
    edit: ({ path, from, to }) => ({ tool: 'editor', args: { path, old_text: from, new_text: to } }),
  },
};
