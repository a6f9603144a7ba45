import { TASK_FLAG } from '../support/taskArguments';
import { type CommandTable, runCommand } from './runCommand';

const COMMANDS: CommandTable = {
  check: () => import('./commands/check'),
  diff: () => import('./commands/diff'),
  sync: () => import('./commands/sync'),
  'pre-commit': () => import('./commands/preCommit'),
  init: () => import('./commands/init'),
  add: () => import('./commands/add'),
  update: () => import('./commands/update'),
  import: () => import('./commands/importHooks'),
  uninstall: () => import('./commands/uninstall'),
  list: () => import('./commands/list'),
  doctor: () => import('./commands/doctor'),
  try: () => import('./commands/tryEvent'),
  test: () => import('./commands/testHooks'),
  log: () => import('./commands/log'),
  report: () => import('./commands/report'),
  allow: () => import('./commands/allow'),
  undo: () => import('./commands/undo'),
  run: () => import('./commands/run'),
  'after-message': () => import('./commands/afterMessage'),
  audit: () => import('./commands/audit'),
};

const main = async (args: string[]): Promise<number> =>
  args[0] === TASK_FLAG
    ? (await import('../runtime/runTask')).runTask(args.slice(1)).then(() => 0)
    : runCommand(COMMANDS, args);

main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
