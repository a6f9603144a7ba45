import { json, KEY } from './launchValues.mjs';

export const qwen = {
  launch: ({ url, prompt, model = 'mock-model' }) => ({
    args: ['--approval-mode', 'yolo', '--auth-type', 'openai', '--prompt', prompt],
    env: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1`, OPENAI_MODEL: model },
    files: {
      '.qwen/settings.json': json({
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        memory: { enableManagedAutoMemory: false },
      }),
    },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'run_shell_command', args: { command } }),
    read: ({ path }) => ({ tool: 'read_file', args: { file_path: path } }),
    write: ({ path, content }) => ({ tool: 'write_file', args: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      tool: 'edit',
      args: { file_path: path, old_string: from, new_string: to },
    }),
  },
};
