// Agents start the committed runtime as `node .rhachet-hooks/run <agent> <native event>`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentWire } from '../domain/AgentWire';
import { messageOf } from '../domain/errors';
import { FAIL_CLOSED, RUNTIME_FOLDER } from '../domain/Lock';
import { printError } from '../support/print';
import { TASK_FLAG } from '../support/taskArguments';
import { answerAgent } from './answerAgent';
import { findPlace } from './readProject';
import { runTask } from './runTask';

export const main = async (args: string[], loadAgent: (id: string) => AgentWire): Promise<void> => {
  const [id = '', nativeEvent = '', ...flags] = args;
  if (id === TASK_FLAG) return runTask(args.slice(1));
  try {
    const place = findPlace(process.cwd());
    // Another worktree may bind other roles, or have another version.
    const own = join(place.root, RUNTIME_FOLDER, 'run');
    if (place.root !== place.home && existsSync(own)) return await module.require(own).main(args);
    return await answerAgent({ agent: loadAgent(id), nativeEvent, flags, place });
  } catch (error) {
    printError(
      `rhachet-hooks: no hook ran: ${messageOf(error).split('\n')[0]}. Run \`rhachet-hooks sync\`.\n`,
    );
    process.exit(flags.includes(FAIL_CLOSED) ? 2 : 1);
  }
};
