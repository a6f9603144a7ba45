import { posix } from 'node:path';
import { type HookCall, type HookCommand, readHookCommand } from '../shell/readHookCommand';
import { isWithin } from '../support/paths';
import { type Hook, USERS_PROJECT } from './Hook';

/** A call of a script inside the repository. `readScripts` gives the text and the mode at its path. */
export type ScriptCall = HookCall & {
  /** The path from the project. */
  path: string;
};

export interface ReadCommand extends HookCommand {
  scripts: ScriptCall[];
}

type Command = Pick<Hook, 'command' | 'fields' | 'folders'>;

const parseCommand = ({ command, fields, folders }: Command): ReadCommand => {
  const own = typeof fields.cwd === 'string' ? fields.cwd : '.';
  if (command === null || /[$\\{]/.test(own)) return { calls: [], variables: new Set(), scripts: [] };
  const args = Array.isArray(fields.args) ? fields.args.map(String) : undefined;
  // For a plugin's hook, git's top folder is that of the user's project too.
  const top = folders.cwd === USERS_PROJECT ? USERS_PROJECT : folders.top;
  const reading = readHookCommand({ command, args, ...folders, top, cwd: posix.resolve(folders.cwd, own) });
  const scripts = reading.calls.flatMap((call) =>
    call.script && isWithin(call.script.path, folders.top)
      ? { ...call, path: posix.relative(folders.root, call.script.path) }
      : [],
  );
  return { ...reading, scripts };
};

const parsed = new WeakMap<Command, ReadCommand>();

/**
 * .what = What a hook's command would do, parsed once.
 * .why = It is no member of a hook, so that only the views that need the shell parser load it.
 */
export const readCommand = (hook: Command): ReadCommand => {
  const reading = parsed.get(hook) ?? parseCommand(hook);
  parsed.set(hook, reading);
  return reading;
};
