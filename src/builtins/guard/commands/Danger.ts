export interface Danger {
  /** It completes "This command …". */
  does: string;
  /** This is the way out. With `does`, it has at most 95 characters, since Claude Code cuts a reason at 120. */
  instead: string;
  /** People often mean to do this, so the user is asked where the agent can ask. */
  asks?: boolean;
  /** `log` shows this row of a table, or else `does`. */
  rule?: string;
}
