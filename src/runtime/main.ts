// The entry of the committed runtime: agents start it as `node .rhachet-hooks/run <brain> <native event>`.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentWire } from '../domain/AgentWire';
import { messageOf } from '../domain/errors';
import { FAIL_CLOSED, RUNTIME_FOLDER } from '../domain/Lock';
import { cacheBytecode } from '../support/bytecodeCache';
import { printError } from '../support/print';
import { findPlace } from './readProject';

/** each agent is a file of its own, which is there only if the project binds it */
const loadAgent = (id: string): AgentWire => {
  const agent =
    /^[a-z]+$/.test(id) && existsSync(join(__dirname, id)) && module.require(join(__dirname, id)).wire;
  if (!agent) throw new Error(`${RUNTIME_FOLDER} does not know the brain "${id}"`);
  return agent;
};

export const main = async (args: string[]): Promise<void> => {
  const [id = '', nativeEvent = '', ...flags] = args;
  try {
    const place = findPlace(process.cwd());
    // another worktree may bind other roles, or have another version
    const own = join(place.root, RUNTIME_FOLDER);
    if (place.root !== place.home && existsSync(join(own, id)))
      return await module.require(join(own, 'run')).main(args);
    cacheBytecode(__dirname);
    // a file of its own, so that its bytecode is kept
    const { answerAgent } = await import('./answerAgent');
    return await answerAgent({ agent: loadAgent(id), nativeEvent, flags, place });
  } catch (error) {
    printError(
      `rhachet-hooks: no hook ran: ${messageOf(error).split('\n')[0]}. Run \`rhachet-hooks sync\`.\n`,
    );
    process.exit(flags.includes(FAIL_CLOSED) ? 2 : 1);
  }
};

if (require.main === module) main(process.argv.slice(2));
