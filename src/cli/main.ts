import { TASK_FLAG } from '../support/taskArguments';
import type { Command } from './parseFlags';

// Each command loads on demand, so a hook pays only for the one that it calls.
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  check: () => import('./commands/check'),
  sync: () => import('./commands/sync'),
  'pre-commit': () => import('./commands/preCommit'),
  init: () => import('./commands/init'),
  import: () => import('./commands/importHooks'),
  uninstall: () => import('./commands/uninstall'),
  list: () => import('./commands/list'),
  doctor: () => import('./commands/doctor'),
  try: () => import('./commands/tryEvent'),
  log: () => import('./commands/log'),
  report: () => import('./commands/report'),
  undo: () => import('./commands/undo'),
  run: () => import('./commands/run'),
  'after-message': () => import('./commands/afterMessage'),
  audit: () => import('./commands/audit'),
};

const main = async ([name = '', ...args]: string[]): Promise<number> => {
  if (name === TASK_FLAG) return (await import('../runtime/runTask')).runTask(args).then(() => 0);
  // What follows `--` is someone's text, such as the command in `try shell -- df -h`.
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  try {
    const load = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (load && !flags.includes('--help') && !flags.includes('-h')) return await (await load()).command(args);
    return (await import('./showHelp')).showHelp({ name, args });
  } catch (error) {
    return (await import('./showError')).showError({ error, json: flags.includes('--json') });
  }
};

main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
