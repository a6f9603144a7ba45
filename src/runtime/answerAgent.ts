import { readSync } from 'node:fs';
import type { AgentWire } from '../domain/AgentWire';
import { eventOf, nativeNamesOf } from '../domain/AgentWire';
import { CONFIG_AUTHOR } from '../domain/author';
import { codeOf, messageOf } from '../domain/errors';
import { FAIL_CLOSED } from '../domain/Lock';
import { isRecord } from '../domain/values';
import { print, printError, whenPrinted } from '../support/print';
import { fireEvent } from './fireEvent';
import type { Place } from './readProject';

/** A plugin passes this flag to get the verdict as it is, not encoded for an agent. */
export const AS_VERDICT = '--verdict';

/** Opening `process.stdin` is slow, so it serves only where the pipe is non-blocking and has run dry. */
const readStdin = async (): Promise<string> => {
  const chunks: Buffer[] = [];
  try {
    for (let size = 1; size > 0; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      size = readSync(0, chunk);
      chunks.push(chunk.subarray(0, size));
    }
  } catch (error) {
    if (codeOf(error) !== 'EAGAIN') throw error;
    for await (const chunk of process.stdin) chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
};

const readPayload = async (): Promise<Record<string, unknown>> => {
  try {
    const payload: unknown = JSON.parse((await readStdin()).trim() || '{}');
    if (isRecord(payload)) return payload;
    throw new Error('it is no object');
  } catch (error) {
    throw new Error(`the agent's payload is not the JSON that we expect: ${messageOf(error)}`);
  }
};

/** Reads an agent's call from stdin, and answers in that agent's own protocol, exit code included. */
export const answerAgent = async (input: {
  agent: AgentWire;
  nativeEvent: string;
  flags: string[];
  place: Place;
  /** Why no hook can run. Like any failure it follows `failMode`, whereas a plain error would block the agent. */
  problem?: string;
}): Promise<never> => {
  const { agent, nativeEvent, flags, place } = input;
  const known = eventOf(agent, nativeEvent);
  const failsClosed = flags.includes(FAIL_CLOSED);
  const event = known ?? 'PreToolUse';
  const problem =
    input.problem ??
    (!known && `${agent.name} has no event "${nativeEvent}", only ${nativeNamesOf(agent).join(', ')}`);
  const { verdict, outcomes } = await fireEvent({
    agent,
    event,
    readRaw: async () => {
      if (problem) throw new Error(problem);
      return readPayload();
    },
    cwd: process.cwd(),
    place,
    failMode: failsClosed ? 'closed' : undefined,
  });

  // Context names its event, and an agent rejects an answer that names the wrong one.
  const reply = flags.includes(AS_VERDICT)
    ? { stdout: JSON.stringify(verdict), stderr: '', exitCode: 0 }
    : agent.encode({ event, failsClosed, verdict: problem ? { ...verdict, context: null } : verdict });
  // Under a refusal, stderr is the reason that the model reads.
  const logs = reply.exitCode === 0 ? outcomes.filter(({ author }) => author === CONFIG_AUTHOR) : [];
  print(reply.stdout);
  printError(logs.map(({ output = '' }) => output).join('') + reply.stderr);
  await whenPrinted();
  // A handler may have left a timer or a socket, and the agent is waiting.
  return process.exit(reply.exitCode);
};
