import { readFileSync } from 'node:fs';
import { findBrain, registry } from '../../adapters/registry';
import { CONFIG_AUTHOR } from '../../domain/author';
import { InputError, messageOf } from '../../domain/errors';
import { isRecord } from '../../domain/values';
import { fireEvent } from '../../runtime/fireEvent';
import { print, printError, whenPrinted } from '../../support/print';
import type { Command } from '../parseFlags';

const readPayload = (): Record<string, unknown> => {
  try {
    const payload: unknown = JSON.parse(readFileSync(0, 'utf8').trim() || '{}');
    if (isRecord(payload)) return payload;
    throw new Error('it is no object');
  } catch (error) {
    throw new Error(`the agent's payload is not the JSON that we expect: ${messageOf(error)}`);
  }
};

/** an entry that this version does not know is a failure like any other: a plain error's exit 2 would block the agent */
const failUnknown = (brain: string, nativeEvent: string): never => {
  const { name, nativeEvents } = findBrain(brain);
  throw new Error(`${name} has no event "${nativeEvent}", only ${Object.values(nativeEvents).join(', ')}`);
};

/** what agents call: it speaks each one's own protocol, exit code included */
export const command: Command = async ([brain, nativeEvent]) => {
  if (!brain || !nativeEvent)
    throw new InputError('run needs a brain and an event', {
      fix: 'to fire a hook yourself, use `rhachet-hooks try`',
    });
  const known = registry.get(brain);
  const knownEvent = known?.eventOf(nativeEvent);
  const [adapter, event] = [known ?? findBrain('claudecode'), knownEvent ?? 'PreToolUse'];

  const fired = await fireEvent({
    adapter,
    event,
    readRaw: knownEvent ? readPayload : () => failUnknown(brain, nativeEvent),
    cwd: process.cwd(),
    ownsProcess: true,
  });
  const { outcomes } = fired;
  // context names its event, and an agent rejects an answer that names the wrong one
  const verdict = knownEvent ? fired.verdict : { ...fired.verdict, context: null };
  const { stdout, stderr, exitCode } = adapter.wire.encode({ event, verdict });
  // under a refusal, stderr is the reason that the model reads
  const logs =
    exitCode === 0
      ? outcomes.filter(({ author }) => author === CONFIG_AUTHOR).map(({ output }) => output ?? '')
      : [];
  print(stdout);
  printError(logs.join('') + stderr);
  await whenPrinted();
  // a handler may have left a timer or a socket, and the agent is waiting
  return process.exit(exitCode);
};
