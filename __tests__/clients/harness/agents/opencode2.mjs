import { opencode } from './opencode.mjs';

export const opencode2 = {
  ...opencode,
  bin: `@opencode/cli-linux-${process.arch}/bin/opencode`,
  launch: (options) => {
    const { args, env } = opencode.launch(options);
    // a server of its own, which ends with the run, in place of the background service
    return { args: [...args, '--standalone'], env };
  },
  tools: {
    shell: ({ command }) => ({ tool: 'shell', args: { command } }),
    read: ({ path }) => ({ tool: 'read', args: { path } }),
    write: ({ path, content }) => ({ tool: 'write', args: { path, content } }),
    edit: ({ path, from, to }) => ({ tool: 'edit', args: { path, oldString: from, newString: to } }),
  },
};
