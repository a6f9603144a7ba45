import { findAgent, registry, unknownAgent } from '../../adapters/registry';
import { InputError } from '../../domain/errors';
import { answerAgent } from '../../runtime/answerAgent';
import { findPlace } from '../../runtime/readProject';
import type { Command } from '../parseFlags';

/** the runtime of the installed package: for debugging, and for the entries of format 1 until a `sync` replaces them */
export const command: Command = async ([brain, nativeEvent, ...flags]) => {
  if (!brain || !nativeEvent)
    throw new InputError('run needs a brain and an event', {
      fix: 'to fire a hook yourself, use `rhachet-hooks try`',
    });
  const known = registry.get(brain);
  return answerAgent({
    agent: known ?? findAgent('claudecode'),
    nativeEvent,
    flags,
    place: findPlace(process.cwd()),
    problem: known ? undefined : unknownAgent(brain).message,
  });
};
