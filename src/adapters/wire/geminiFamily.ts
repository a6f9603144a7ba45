import { type DecoderSpec, findExitCode } from './decoder';
import { asRecord, asText, type ToolMap, tool } from './tools';

/** Qwen Code kept these tools from Gemini CLI. */
export const geminiFamilyTools: ToolMap = {
  write_file: tool('Write'),
  read_file: tool('Read'),
  glob: tool('Glob', { dir_path: 'path' }),
  grep_search: tool('Grep', { dir_path: 'path' }),
  web_fetch: tool('WebFetch'),
  enter_plan_mode: tool('EnterPlanMode'),
  exit_plan_mode: tool('ExitPlanMode'),
};

/** The last `Exit Code:` line counts, as the command's own output comes before it. */
export const readGeminiFamilyShellResult: DecoderSpec['readShellResult'] = (response) => {
  const { llmContent = response, returnDisplay } = asRecord(response);
  const text = asText(llmContent) ?? '';
  return {
    stdout: asText(returnDisplay),
    exitCode: findExitCode(text.slice(text.lastIndexOf('\nExit Code: ')), /^\nExit Code: (\d+)/),
  };
};
