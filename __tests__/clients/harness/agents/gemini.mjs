import { json, KEY } from './launchValues.mjs';

export const gemini = {
  launch: ({ url, prompt, trust, model = 'gemini-2.5-pro' }) => ({
    args: ['--approval-mode', 'yolo', '--model', model, '--prompt', prompt],
    env: {
      GEMINI_API_KEY: KEY,
      GOOGLE_GEMINI_BASE_URL: url,
      ...(trust && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    },
    files: {
      '.gemini/settings.json': json({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'run_shell_command', args: { command } }),
    read: ({ path }) => ({ tool: 'read_file', args: { file_path: path } }),
    write: ({ path, content }) => ({ tool: 'write_file', args: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      tool: 'replace',
      args: { file_path: path, instruction: 'edit', old_string: from, new_string: to },
    }),
  },
};
