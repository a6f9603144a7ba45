import type { Dialect } from '../../domain/Dialect';

export const NESTED_DENIAL = 'hookSpecificOutput.permissionDecision=deny';
export const NESTED_CONTEXT = 'hookSpecificOutput.additionalContext';

/** Other agents state how they differ from this. */
export const CLAUDE_DIALECT: Dialect = {
  renames: {},
  toolKeys: {
    Bash: 'command description timeout run_in_background',
    Write: 'file_path content',
    Edit: 'file_path old_string new_string replace_all',
    MultiEdit: 'file_path edits',
    Read: 'file_path offset limit',
    NotebookEdit: 'notebook_path new_source',
    Grep: 'pattern path glob',
    Glob: 'pattern path',
    WebFetch: 'url prompt',
    WebSearch: 'query',
  },
  hearsPlainText: true,
  refusingStatus: 'two',
  reasonFrom: 'stderr',
  denials: [NESTED_DENIAL, 'decision=block'],
  contexts: [NESTED_CONTEXT],
};

/** Gemini CLI and Qwen Code have these tools in common. */
export const GEMINI_TOOL_KEYS = {
  run_shell_command: 'command description',
  write_file: 'file_path content',
  read_file: 'file_path',
};
