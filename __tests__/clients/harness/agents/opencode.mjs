import { json, KEY } from './launchValues.mjs';
import { editPatch, writePatch } from './patches.mjs';

// with a GPT-5 model, OpenCode offers apply_patch instead of write and edit
const patchesOnly = (model = '') => model.startsWith('gpt-5');

export const opencode = {
  // install scripts are off, so the launcher in .bin is only a placeholder
  bin: `opencode-linux-${process.arch}/bin/opencode`,
  resume: ['--continue'],
  launch: ({ url, prompt, model = 'mock-model' }) => ({
    args: ['run', '--format', 'json', prompt],
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true', // or it waits about 70 s to install its plugin package
      OPENCODE_CONFIG_CONTENT: json({
        model: `mock/${model}`,
        provider: {
          mock: {
            npm: '@ai-sdk/anthropic',
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { [model]: { limit: { context: 200_000, output: 8_000 } } },
          },
        },
      }),
    },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'bash', args: { command, description: 'run' } }),
    read: ({ path }) => ({ tool: 'read', args: { filePath: path } }),
    write: (step, model) =>
      patchesOnly(model)
        ? { tool: 'apply_patch', args: { patchText: writePatch(step) } }
        : { tool: 'write', args: { filePath: step.path, content: step.content } },
    edit: (step, model) =>
      patchesOnly(model)
        ? { tool: 'apply_patch', args: { patchText: editPatch(step) } }
        : { tool: 'edit', args: { filePath: step.path, oldString: step.from, newString: step.to } },
  },
};
