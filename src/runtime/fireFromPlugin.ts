import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { FireFromPlugin } from '../adapters/wire/plugins';
import type { Verdict } from '../domain/AgentCall';
import { nativeNameOf } from '../domain/AgentWire';
import { CONFIG_AUTHOR } from '../domain/author';
import { AS_VERDICT } from './answerAgent';
import { fireEvent } from './fireEvent';
import { findPlace, type Place, readLock } from './readProject';
import { matchHandlerAuthors } from './runHooks';

type Input = Parameters<FireFromPlugin>[0];

const runsUserCode = ({ agent, ...call }: Input, place: Place): boolean => {
  try {
    return matchHandlerAuthors({ ...readLock(place), agent }, agent.decode(call)).includes(CONFIG_AUTHOR);
  } catch {
    // `fireEvent` meets the same error, and reports it.
    return false;
  }
};

const fireInChild = async ({ agent, event, raw, cwd }: Input): Promise<Verdict> => {
  const args = [join(__dirname, 'run'), agent.id, nativeNameOf(agent, event) as string, AS_VERDICT];
  // `process.execPath` is the agent's own program.
  const child = spawn('node', args, { cwd, stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true });
  child.stdin.on('error', () => undefined).end(JSON.stringify(raw));
  const failed = new Promise<never>((_resolve, reject) => child.on('error', reject));
  return JSON.parse((await Promise.race([text(child.stdout), failed])).split('\n').at(-1) as string);
};

/**
 * .what = runs the hooks of one call from inside an agent's process
 * .why = the config file's handlers get a process of their own: here, one that loops or exits would take the agent with it
 */
export const fireFromPlugin: FireFromPlugin = async (input) => {
  const place = findPlace(input.cwd);
  const verdict = runsUserCode(input, place) && (await fireInChild(input).catch(() => null));
  return (
    verdict ||
    (await fireEvent({ ...input, readRaw: async () => input.raw, place, isInPlugin: true })).verdict
  );
};
