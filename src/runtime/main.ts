// Agents start the committed runtime as `node .rhachet-hooks/run <agent> <native event>`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentWire } from '../domain/AgentWire';
import { messageOf } from '../domain/errors';
import { RUNTIME_FOLDER } from '../domain/Lock';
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
    // The loader says this to the agent.
    throw new Error(`${messageOf(error).split('\n')[0]}. Run \`rhachet-hooks sync\`.`);
  }
};
