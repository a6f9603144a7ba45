import { opencode } from './opencode.mjs';

// a fork of OpenCode, with its tools, and its variables under other names
export const kilo = {
  ...opencode,
  bin: `@kilocode/cli-linux-${process.arch}/bin/kilo`,
  launch: (options) => {
    const { args, env } = opencode.launch(options);
    const renamed = Object.entries(env).map(([name, value]) => [name.replace(/^OPENCODE_/, 'KILO_'), value]);
    return { args: [...args, '--auto'], env: Object.fromEntries(renamed) };
  },
};
