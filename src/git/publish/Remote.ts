// git has one exit code for all of these, so its words, and the server's, must tell them apart
const SIGNS = {
  workflows: /without `workflows?` (permission|scope)/,
  unsigned: /must have verified signatures|protected from unverified commit/i,
  protected: /GH006|GH013|protected branch|rule violations/i,
  moved:
    /\(stale info\)|cannot lock ref .*(but expected|already exists|unable to resolve)|incorrect old value/,
  denied:
    /error: 40[13]|Authentication failed|could not read Username|Permission to .* denied|repository .*not found/i,
  gone: /not our ref|unadvertised object|couldn't find remote ref|want \w+ not valid/,
  unavailable: /(error:|HTTP) (429|5\d\d)|Connection (reset|timed out)|early EOF/,
};

export type RefusalReason = keyof typeof SIGNS;

/** a git command that failed, with the reason where it is a known one */
export class RemoteError extends Error {
  override readonly name = 'RemoteError';
  readonly reason: RefusalReason | undefined;

  constructor(output: string, reason?: RefusalReason) {
    super(output.trim());
    this.reason = reason ?? (Object.keys(SIGNS) as RefusalReason[]).find((each) => SIGNS[each].test(output));
  }
}

export const reasonOf = (error: unknown): RefusalReason | undefined =>
  error instanceof RemoteError ? error.reason : undefined;

export interface RemoteCommit {
  sha: string;
  tree: string;
  /** the first one; null for a root commit */
  parent: string | null;
  committerEmail: string;
  /** it has a signature, which is not verified here */
  isSigned: boolean;
  message: string;
}

/** one file of a new commit, by its path from the top of the repository; a null text deletes it */
export interface CommitFile {
  path: string;
  mode: string;
  text: string | null;
  /** Set for a binary file. */
  encoding?: 'base64';
}

export interface NewCommit {
  parent: string;
  files: CommitFile[];
  message: string;
  author: { name: string; email: string };
}

interface TreeChange {
  path: string;
  /** the mode and blob, before and after */
  change: string;
}

/** a lease: the branch moves only if it is still at `from`; null stands for no branch */
export interface BranchMove {
  branch: string;
  from: string | null;
  to: string | null;
}

/** a repository on a server, reached without touching the checkout */
export interface Remote {
  /** the commit of each of these branches that exists */
  listTips(branches: string[]): Promise<Map<string, string>>;
  /** fetches the commit where the checkout lacks it; the calls below take only commits that were read or made */
  readCommit(sha: string): Promise<RemoteCommit>;
  readFile(input: { sha: string; path: string }): Promise<string>;
  compare(input: { from: string; to: string }): Promise<TreeChange[]>;
  /** the last commit that changed one of the paths, as far as the checkout's history goes */
  findLastChange(input: { sha: string; paths: string[] }): Promise<string>;
  createCommit(commit: NewCommit): Promise<string>;
  moveBranch(move: BranchMove): Promise<void>;
  close(): void;
}
