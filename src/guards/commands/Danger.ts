/** completes "Refused: this command …" and tells the agent what to do instead */
export interface Danger {
  does: string;
  instead: string;
}
