import { asCommandLine, asRecord, type ToolMap, tool } from '../wire/tools';

const KEYS = { filePath: 'file_path', oldString: 'old_string', newString: 'new_string' };

const replace = tool('Edit', KEYS);

/** Copilot in VS Code reads the same entries as the CLI, but has these tools. */
export const vscodeTools: ToolMap = {
  run_in_terminal: tool('Bash'),
  send_to_terminal: tool('Bash'),
  create_and_run_task: {
    names: ['Bash'],
    translate: (input) => {
      const { task, workspaceFolder } = asRecord(input);
      return [{ tool: 'Bash', input: { command: asCommandLine(task) }, cwd: workspaceFolder }];
    },
  },
  create_file: tool('Write', KEYS),
  read_file: tool('Read', KEYS),
  replace_string_in_file: replace,
  multi_replace_string_in_file: {
    names: ['Edit'],
    translate: (input) =>
      [asRecord(input).replacements].flat().flatMap((replacement) =>
        replace.translate(replacement).map((action) => ({
          ...action,
          asNativeInput: (updated) => ({
            ...asRecord(input),
            replacements: [action.asNativeInput?.(updated)],
          }),
        })),
      ),
  },
  insert_edit_into_file: tool('Edit', { ...KEYS, code: 'new_string' }),
  edit_notebook_file: {
    names: ['NotebookEdit'],
    translate: (input) => {
      const { filePath, newCode, cellId, editType } = asRecord(input);
      const new_source = [newCode].flat().join('\n');
      return [
        {
          tool: 'NotebookEdit',
          input: { notebook_path: filePath, new_source, cell_id: cellId, edit_mode: editType },
        },
      ];
    },
  },
  fetch_webpage: {
    names: ['WebFetch'],
    translate: (input) => {
      const { urls, query: prompt } = asRecord(input);
      return [urls].flat().map((url) => ({ tool: 'WebFetch', input: { url, prompt } }));
    },
  },
  grep_search: tool('Grep', { query: 'pattern', includePattern: 'glob' }),
  file_search: tool('Glob', { query: 'pattern' }),
  runSubagent: tool('Agent', { agentName: 'subagent_type' }),
  manage_todo_list: tool('TodoWrite'),
};
