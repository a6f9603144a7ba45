import { claudecode } from './claudecode.mjs';
import { json, KEY } from './launchValues.mjs';

export const codebuddy = {
  launch: ({ url, prompt, model = 'mock-model' }) => ({
    args: ['--print', '--dangerously-skip-permissions', '--model', model, prompt],
    env: { CODEBUDDY_API_KEY: KEY, DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1' },
    files: {
      '.codebuddy/models.json': json({
        models: [
          {
            id: model,
            apiKey: KEY,
            url: `${url}/v1/chat/completions`,
            supportsToolCall: true,
            maxInputTokens: 200_000,
          },
        ],
      }),
    },
  }),
  tools: claudecode.tools,
};
