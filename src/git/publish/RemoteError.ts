// git has one exit code for all of these, so its words, and the server's, must tell them apart
const SIGNS = {
  workflows: /without `workflows?` (permission|scope)/,
  protected: /GH006|GH013|protected branch|rule violations/i,
  moved:
    /\(stale info\)|cannot lock ref .*(but expected|already exists|unable to resolve)|incorrect old value/,
  denied:
    /error: 40[13]|Authentication failed|could not read Username|Permission to .* denied|repository .*not found/i,
  unavailable: /(error:|HTTP) (429|5\d\d)|Connection (reset|timed out)|early EOF/,
};

export type RefusalReason = keyof typeof SIGNS;

/** a git command that failed, with the reason where it is a known one */
export class RemoteError extends Error {
  override readonly name = 'RemoteError';
  readonly reason: RefusalReason | undefined;

  constructor(output: string) {
    super(output.trim());
    this.reason = (Object.keys(SIGNS) as RefusalReason[]).find((reason) => SIGNS[reason].test(output));
  }
}

/** by name, because each bundle holds its own copy of the class */
export const reasonOf = (error: unknown): RefusalReason | undefined =>
  (error as Error | null)?.name === 'RemoteError' ? (error as RemoteError).reason : undefined;
