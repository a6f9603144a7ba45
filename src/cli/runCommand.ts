import type { Command, ExitCode } from './parseFlags';

/** Each command loads on demand, so a hook pays only for the one that it calls. */
export type CommandTable = Record<string, () => Promise<{ command: Command }>>;

/** Runs the command that the first argument names, or shows its help or its error. */
export const runCommand = async (
  commands: CommandTable,
  [name = '', ...args]: string[],
): Promise<ExitCode> => {
  // What follows `--` is someone's text, such as the command in `try shell -- df -h`.
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  try {
    const load = Object.hasOwn(commands, name) ? commands[name] : undefined;
    if (load && !flags.includes('--help') && !flags.includes('-h')) return await (await load()).command(args);
    return (await import('./showHelp')).showHelp({ name, args });
  } catch (error) {
    return (await import('./showError')).showError({ error, json: flags.includes('--json') });
  }
};
