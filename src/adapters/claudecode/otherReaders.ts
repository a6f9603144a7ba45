import type { SettingsReader, WantedConfig } from '../../domain/AgentConfig';
import type { DeclaredCommand, HookOptions } from '../../domain/DeclaredRole';
import { notice, type Problem } from '../../domain/Problem';
import type { Pair } from '../table/HookTable';
import { withoutPluginSkip } from './enabledPlugin';

// Some agents also run Claude Code's settings. While one is bound it runs our hooks through the runtime,
// so our entries here must do nothing in it.

const PREFIX = /^\[ -z "\$CLAUDECODE" \] && \[ -n "[$\w]+" \] && exit 0; /;

export const withoutPrefix = (command: string): string => withoutPluginSkip(command.replace(PREFIX, ''));

/** Only a POSIX shell can run the prefix. */
const takesPrefix = ({ args, shell }: HookOptions): boolean => !args && shell !== 'powershell';

/** What an entry gets so that the other readers of the settings skip it. */
export interface Skip {
  prefix: string;
  keys: Record<string, string>;
}

export const skipFor = ({
  skippedBy: readers,
  isOlderFormat,
}: WantedConfig): ((hook: HookOptions) => Skip) => {
  const variables = readers.map(({ variable }) => `$${variable}`).join('');
  // Claude Code sets CLAUDECODE for its hooks, so a variable that it merely inherited cannot switch them off.
  const prefix = variables && `[ -z "$CLAUDECODE" ] && [ -n "${variables}" ] && exit 0; `;
  const bare = {
    prefix: '',
    keys: Object.assign({}, ...readers.map(({ insteadOfPrefix }) => insteadOfPrefix)),
  };
  // An agent that was started inside Claude Code inherits CLAUDECODE, so it gets its keys beside the prefix too.
  const prefixed = {
    prefix,
    keys: Object.assign(
      {},
      ...readers.map(({ besidePrefix }) => besidePrefix?.keys),
      !isOlderFormat && bare.keys,
    ),
  };
  return (hook) => (takesPrefix(hook) ? prefixed : bare);
};

/** Names the hooks that one of these agents cannot be told to skip. */
export const noticeUnskipped = (input: { hooks: DeclaredCommand[]; readers: SettingsReader[] }): Problem[] =>
  input.readers
    .filter(({ insteadOfPrefix }) => !insteadOfPrefix)
    .flatMap(({ id }) =>
      input.hooks
        .filter((hook) => !takesPrefix(hook) && !hook.except?.includes(id))
        .map(
          ({ command }): Problem =>
            notice(
              'cannot-be-skipped',
              `\`${command}\` has "args" or runs in PowerShell, so ${id} cannot be told to skip it in Claude Code's settings, and may run it twice. Give it "except": ["${id}"].`,
            ),
        ),
    );

const FIRES_TWICE = 'would fire twice in an agent that also reads this file';

/** Tells what goes wrong where an entry's prefix or a reader's keys are not as wanted. */
export const explainSkip = (input: {
  pair: Pair;
  keys: string[];
  readers: SettingsReader[];
}): string | undefined => {
  const { pair, keys, readers } = input;
  const [actual, wanted] = [String(pair.found.value.command), String(pair.wanted.value.command)];
  if (actual !== wanted && withoutPrefix(actual) === withoutPrefix(wanted))
    return PREFIX.test(wanted) ? FIRES_TWICE : 'is skipped in an agent that no longer runs it by other means';
  const lacks = (needed: object = {}): boolean =>
    keys.every((key) => key in needed && key in pair.wanted.value);
  if (keys.length === 0) return undefined;
  const needy = PREFIX.test(wanted) && readers.find(({ besidePrefix }) => lacks(besidePrefix?.keys));
  if (needy) return needy.besidePrefix?.otherwise;
  return readers.some(({ insteadOfPrefix }) => lacks(insteadOfPrefix)) ? FIRES_TWICE : undefined;
};
