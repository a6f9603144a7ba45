// The entry of the committed runtime. Agents start it with their own name, and people with a command's.
import { main as answerAgent } from '../runtime/main';
import { printError } from '../support/print';
import type { CommandTable } from './runCommand';

/** These work with nothing installed, as in `node .rhachet-hooks/run undo`. They come with the role guard. */
const COMMANDS: CommandTable = {
  allow: () => import('./commands/allow'),
  undo: () => import('./commands/undo'),
};

export const main: typeof answerAgent = async (args, loadAgent) => {
  if (!Object.hasOwn(COMMANDS, args[0] ?? '')) return answerAgent(args, loadAgent);
  const cli = await import('./runCommand').catch(() => undefined);
  if (!cli)
    printError(`rhachet-hooks: ${args[0]} comes with the role guard, which this project does not use\n`);
  process.exitCode = cli ? await cli.runCommand(COMMANDS, args) : 2;
};
