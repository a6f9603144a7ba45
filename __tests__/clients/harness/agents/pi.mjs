import { json, KEY } from './launchValues.mjs';

export const pi = {
  resume: ['--continue'],
  launch: ({ url, prompt, trust, model = 'mock-model' }) => ({
    args: [...(trust ? ['--approve'] : []), '--provider', 'mock', '--model', model, '--print', prompt],
    env: { PI_OFFLINE: '1' },
    files: {
      '.pi/agent/models.json': json({
        providers: {
          mock: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: KEY, models: [{ id: model }] },
        },
      }),
      // or a short conversation has nothing old enough to compact
      '.pi/agent/settings.json': json({ compaction: { keepRecentTokens: 1 } }),
    },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'bash', args: { command } }),
    read: ({ path }) => ({ tool: 'read', args: { path } }),
    write: ({ path, content }) => ({ tool: 'write', args: { path, content } }),
    edit: ({ path, from, to }) => ({ tool: 'edit', args: { path, edits: [{ oldText: from, newText: to }] } }),
  },
};
