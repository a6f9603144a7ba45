import { KEY } from './launchValues.mjs';

export const claudecode = {
  // Install scripts are off, so the launcher in .bin works only in the old releases that are plain JavaScript.
  bin: [`@anthropic-ai/claude-code-linux-${process.arch}/claude`, '.bin/claude'],
  resume: ['--continue'],
  launch: ({ url, prompt, model }) => ({
    args: [
      ...['--print', prompt],
      ...['--allowedTools', 'Bash,Read,Write,Edit,NotebookEdit'],
      ...['--permission-mode', 'acceptEdits'],
      ...['--output-format', 'stream-json', '--verbose'],
      ...(model ? ['--model', model] : []),
    ],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  }),
  tools: {
    shell: ({ command }) => ({ tool: 'Bash', args: { command, description: 'run' } }),
    read: ({ path }) => ({ tool: 'Read', args: { file_path: path } }),
    write: ({ path, content }) => ({ tool: 'Write', args: { file_path: path, content } }),
    edit: ({ path, from, to }) => ({
      tool: 'Edit',
      args: { file_path: path, old_string: from, new_string: to },
    }),
  },
};
