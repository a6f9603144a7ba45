export interface Danger {
  /** completes "This command …" */
  does: string;
  /** the way out; with `does`, at most 95 characters, since Claude Code's UI cuts a reason at 120 */
  instead: string;
  /** people often mean to do this, so the user is asked where the agent can ask */
  asks?: boolean;
}
