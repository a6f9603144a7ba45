import { findAgent, registry, unknownAgent } from '../../adapters/registry';
import { InputError } from '../../domain/errors';
import { answerAgent } from '../../runtime/answerAgent';
import { findPlace } from '../../runtime/readProject';
import { ownCommand } from '../../support/launcher';
import type { Command } from '../parseFlags';

/**
 * Runs the installed package's runtime. It serves debugging, and entries of format 1 until a `sync` replaces
 * them.
 */
export const command: Command = async ([name, nativeEvent, ...flags]) => {
  if (!name || !nativeEvent)
    throw new InputError('run needs an agent and an event', {
      fix: `to fire a hook yourself, use \`${ownCommand()} try\``,
    });
  const known = registry.get(name);
  return answerAgent({
    agent: known ?? findAgent('claudecode'),
    nativeEvent,
    flags,
    place: findPlace(process.cwd()),
    problem: known ? undefined : unknownAgent(name).message,
  });
};
