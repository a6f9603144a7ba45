import { claudecode } from './claudecode.mjs';
import { cline } from './cline.mjs';
import { codebuddy } from './codebuddy.mjs';
import { codex } from './codex.mjs';
import { copilot } from './copilot.mjs';
import { droid } from './droid.mjs';
import { gemini } from './gemini.mjs';
import { kilo } from './kilo.mjs';
import { opencode } from './opencode.mjs';
import { opencode2 } from './opencode2.mjs';
import { pi } from './pi.mjs';
import { qwen } from './qwen.mjs';

/**
 * how to point each agent at the mock model, and what its own tools are called
 * - `launch` gives `args`, `env`, `files` for the fresh HOME, and `setup`: the arguments of one call before the run
 * - `tools` turn a step, its path already absolute, and the script's model into the agent's own tool call
 * - `bin` is the executable under node_modules, where it is not `.bin/<agent>`; of a list, the first that exists
 * - `resume` holds the arguments that continue the last conversation
 */
export const AGENTS = {
  claudecode,
  opencode,
  codex,
  gemini,
  copilot,
  qwen,
  droid,
  cline,
  pi,
  codebuddy,
  kilo,
  opencode2,
};
