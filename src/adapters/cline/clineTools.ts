import { isRecord } from '../../domain/isRecord';
import { quoteForShell } from '../../domain/text/quoteForShell';
import { asRecord, patchTool, type ToolMap, type ToolSpec, tool } from '../shared/wire/tools';

/** a tool that takes a batch; it accepts a bare value, a list, or either under one of some keys */
const batchTool = (
  name: string,
  keys: string[],
  inputOf: (item: unknown) => Record<string, unknown>,
): ToolSpec => ({
  names: [name],
  translate: (input) => {
    const batch = keys.map((key) => asRecord(input)[key]).find((value) => value !== undefined) ?? input;
    return [batch].flat().map((item) => ({ tool: name, input: inputOf(item) }));
  },
});

/** a command is a line, or a program with its arguments */
const asCommandLine = (item: unknown): unknown => {
  if (!isRecord(item)) return item;
  const { command = item.cmd, args } = item;
  return Array.isArray(args) ? [command, ...args.map(String).map(quoteForShell)].join(' ') : command;
};

const write = tool('Write', { path: 'file_path', new_text: 'content' });
const edit = tool('Edit', {
  path: 'file_path',
  old_text: 'old_string',
  new_text: 'new_string',
  diff: 'new_string',
});

export const clineTools: ToolMap = {
  run_commands: batchTool('Bash', ['commands'], (item) => ({ command: asCommandLine(item) })),
  read_files: batchTool('Read', ['files', 'file_paths', 'paths'], (item) => ({
    file_path: asRecord(item).path ?? item,
  })),
  search_codebase: batchTool('Grep', ['queries'], (pattern) => ({ pattern })),
  fetch_web_content: batchTool('WebFetch', ['requests'], asRecord),
  editor: {
    names: ['Write', 'Edit'],
    translate: (input) => {
      const { old_text, insert_line } = asRecord(input);
      return ((old_text ?? insert_line ?? null) === null ? write : edit).translate(input);
    },
  },
  apply_patch: patchTool,
  spawn_agent: tool('Agent', { task: 'prompt' }),
  // the VS Code extension's names
  execute_command: tool('Bash'),
  read_file: tool('Read', { path: 'file_path' }),
  write_to_file: write,
  replace_in_file: edit,
};
