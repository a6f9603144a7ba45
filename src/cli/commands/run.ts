import { readFileSync } from 'node:fs';
import { findBrain } from '../../adapters/findBrain';
import { CONFIG_AUTHOR } from '../../domain/author';
import { DoubtError, messageOf } from '../../domain/errors';
import { print, printError, whenPrinted } from '../../domain/files/print';
import { isRecord } from '../../domain/isRecord';
import { fireEvent } from '../../runtime/fire/fireEvent';
import type { Command } from '../Command';

const readPayload = (): Record<string, unknown> => {
  try {
    const payload: unknown = JSON.parse(readFileSync(0, 'utf8').trim() || '{}');
    if (isRecord(payload)) return payload;
    throw new Error('it is no object');
  } catch (error) {
    throw new Error(`the agent's payload is not the JSON that we expect: ${messageOf(error)}`);
  }
};

/** what agents call: it speaks each one's own protocol, exit code included */
export const command: Command = async ([brain = '', nativeEvent = '']) => {
  const adapter = findBrain(brain);
  const event = adapter.eventOf(nativeEvent);
  if (!event)
    throw new DoubtError(`${adapter.name} has no event "${nativeEvent}"`, {
      mend: `name one of ${Object.values(adapter.nativeEvents).join(', ')}`,
    });

  const { verdict, outcomes } = await fireEvent({
    adapter,
    event,
    readRaw: readPayload,
    cwd: process.cwd(),
    ownsProcess: true,
  });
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
