import type { HookEventOf } from '../../../domain/HookEvent';
import { summarizeCommand } from './summarizeCommand';
import type { CommandRun } from './TurnNote';

/** what is kept of a command: never its output */
export const describeCommand = async (event: HookEventOf<'shell:after'>): Promise<CommandRun> => ({
  command: await summarizeCommand(event.command),
  exitCode: event.exitCode,
  durationMs: event.duration,
  failed: event.metadata.failed === true || undefined,
});
