/** one reply of the mock model; paths are relative to the project */
export type AgentStep = (
  | { do: 'shell'; command: string }
  | { do: 'read'; path: string }
  | { do: 'write'; path: string; content: string }
  /** whole lines, where the agent's tool is `apply_patch` */
  | { do: 'edit'; path: string; from: string; to: string }
  /** any function tool, by its native name; Codex keeps some in a namespace */
  | { tool: string; namespace?: string; args: Record<string, unknown> }
  /** a free-form tool of Codex */
  | { tool: string; input: string }
  /** an answer in text, which ends the turn */
  | { say: string }
) & {
  /** 995_000 reports a full context and provokes compaction; Claude Code's summary then uses up a `say` */
  tokens?: number;
};

export interface AgentScript {
  /** one for each request that offers tools; after the last, the model says "Done." */
  steps?: AgentStep[];
  /** for a request that offers no tools, such as one for a summary */
  sideReply?: { say: string; tokens?: number };
  /** One of the `older` releases in pins.json plays in place of the current one. */
  version?: string;
  prompt?: string;
  /** several in one conversation, for Claude Code (which takes `/compact`) and OpenCode */
  prompts?: string[];
  /** with `gpt-5-mock`, OpenCode writes and edits through `apply_patch` */
  model?: string;
  /** a subfolder to start in */
  cwd?: string;
  /** false leaves out the trust settings of Codex, Gemini and Copilot */
  trust?: boolean;
  env?: Record<string, string>;
  extraArgs?: string[];
  /** in place of all arguments */
  args?: string[];
  /** written into HOME, with `{{url}}` and `{{repo}}` filled in */
  homeFiles?: Record<string, string>;
  /** for each prompt; 90 by default */
  timeoutSeconds?: number;
}
