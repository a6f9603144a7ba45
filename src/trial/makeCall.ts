import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { deletionOf, type ToolAction } from '../adapters/wire/tools';
import type { AgentCall, ClaudePayload } from '../domain/AgentCall';
import { InputError } from '../domain/errors';
import { parseJsonDocument } from '../support/JsonDocument';
import { ownCommand } from '../support/launcher';
import { suggest } from '../support/suggest';

type Moment = Partial<ClaudePayload> & Pick<ClaudePayload, 'hook_event_name'>;

/** `words[0]` is there wherever the usage has a `<word>`. */
const EVENTS: Record<
  string,
  { usage: string; make(words: [string, ...string[]], cwd: string): ToolAction | Moment }
> = {
  shell: { usage: '<command>', make: (words) => ({ tool: 'Bash', input: { command: words.join(' ') } }) },
  read: {
    usage: '<path>',
    make: ([path], cwd) => ({ tool: 'Read', input: { file_path: resolve(cwd, path) } }),
  },
  write: {
    usage: '<path> [content]',
    make: ([path, ...content], cwd) => ({
      tool: 'Write',
      input: { file_path: resolve(cwd, path), content: content.join(' ') },
    }),
  },
  edit: {
    usage: '<path> [old] [new]',
    make: ([path, old_string = '', new_string = ''], cwd) => ({
      tool: 'Edit',
      input: { file_path: resolve(cwd, path), old_string, new_string },
    }),
  },
  delete: { usage: '<path>', make: ([path], cwd) => deletionOf(resolve(cwd, path)) },
  tool: {
    usage: '<name> [json]',
    make: ([tool, text = '']) => ({ tool, input: parseJsonDocument({ file: 'the input', text }).value }),
  },
  prompt: {
    usage: '<text>',
    make: (words) => ({ hook_event_name: 'UserPromptSubmit', prompt: words.join(' ') }),
  },
  boot: { usage: '', make: () => ({ hook_event_name: 'SessionStart', source: 'startup' }) },
  compact: { usage: '', make: () => ({ hook_event_name: 'SessionStart', source: 'compact' }) },
  precompact: { usage: '', make: () => ({ hook_event_name: 'PreCompact', trigger: 'manual' }) },
  stop: { usage: '', make: () => ({ hook_event_name: 'Stop', stop_hook_active: false }) },
};

/** Makes up a call from words such as `shell git push -f`. */
export const makeCall = (input: {
  words: string[];
  isAfter: boolean;
  cwd: string;
  session?: string;
}): AgentCall => {
  const [name = '', ...words] = input.words;
  const { cwd } = input;
  const event = Object.hasOwn(EVENTS, name) ? EVENTS[name] : undefined;
  if (!event)
    throw new InputError(
      name
        ? `unknown event "${name}"${suggest({ word: name, known: Object.keys(EVENTS) })}`
        : 'no event is named',
      {
        fix: `try one of: ${Object.entries(EVENTS)
          .map(([known, { usage }]) => `${known} ${usage}`.trim())
          .join(', ')}`,
      },
    );
  if (event.usage && words.length === 0)
    throw new InputError(`the event ${name} lacks an argument`, {
      fix: `${ownCommand()} try ${name} ${event.usage}`,
    });

  const made = event.make(words as [string], cwd);
  // A hook may count on any key that Claude Code always sends.
  const session = {
    session_id: input.session ?? 'rhachet-hooks-try',
    transcript_path: devNull,
    permission_mode: 'default',
    cwd,
  };
  if ('hook_event_name' in made && input.isAfter)
    throw new InputError(`--after is for a tool, and ${name} is none`, { fix: 'leave it out' });
  if ('hook_event_name' in made) return { payload: { ...session, ...made }, facts: {} };
  const moment: Moment = input.isAfter
    ? { hook_event_name: 'PostToolUse', tool_response: {} }
    : { hook_event_name: 'PreToolUse' };
  return {
    payload: { ...session, ...moment, tool_use_id: 'made-up', tool_name: made.tool, tool_input: made.input },
    facts: { deleted: made.deleted, shell: made.tool === 'PowerShell' ? 'powershell' : undefined },
    asNativeInput: (rewritten) => rewritten,
  };
};
