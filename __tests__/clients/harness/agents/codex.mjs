import { json, KEY } from './launchValues.mjs';
import { editPatch, writePatch } from './patches.mjs';

export const codex = {
  launch: ({ url, repo, prompt, trust, model = 'gpt-5.5' }) => ({
    args: [
      'exec',
      '--dangerously-bypass-approvals-and-sandbox',
      ...(trust ? ['--dangerously-bypass-hook-trust'] : []),
      prompt,
    ],
    env: { MOCK_API_KEY: KEY },
    files: {
      '.codex/config.toml': [
        `model = "${model}"`,
        'model_provider = "mock"',
        '[model_providers.mock]',
        'name = "mock"',
        `base_url = "${url}/v1"`,
        'env_key = "MOCK_API_KEY"',
        'wire_api = "responses"',
        ...(trust ? [`[projects.${json(repo)}]`, 'trust_level = "trusted"'] : []),
        '',
      ].join('\n'),
    },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'exec_command', args: { cmd: command } }),
    read: ({ path }) => ({ tool: 'exec_command', args: { cmd: `cat ${json(path)}` } }),
    write: (step) => ({ tool: 'apply_patch', input: writePatch(step) }),
    edit: (step) => ({ tool: 'apply_patch', input: editPatch(step) }),
  },
};
