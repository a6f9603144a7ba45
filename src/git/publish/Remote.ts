// Git has one exit code for all of these, so its words and the server's must tell them apart.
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

/** A git command failed. The reason is set where it is a known one. */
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
  /** This is the first parent, or null for a root commit. */
  parent: string | null;
  parents: string[];
  committerEmail: string;
  /** The commit has a signature, which is not verified here. */
  isSigned: boolean;
  message: string;
}

/** The path starts at the top of the repository, and a null text deletes the file. */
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
  /** This has the modes and the blobs, before and after. */
  change: string;
}

/** The branch moves only if it is still at `from`. Null stands for no branch. */
export interface BranchMove {
  branch: string;
  from: string | null;
  to: string | null;
}

/** A remote is a repository on a server, which is reached without touching the checkout. */
export interface Remote {
  /** With these variables, any git command reads the checkout's commits and those that were fetched. */
  env: Record<string, string>;
  /** Gives the commit of each branch that one of these patterns matches. */
  listTips(branches: string[]): Promise<Map<string, string>>;
  /** Fetches the commit if the checkout lacks it. The calls below take only commits that were read or made. */
  readCommit(sha: string): Promise<RemoteCommit>;
  /** Fetches as much history as it takes to find where two commits parted. */
  findMergeBase(commits: [string, string]): Promise<string>;
  readFile(input: { sha: string; path: string }): Promise<string>;
  compare(input: { from: string; to: string }): Promise<TreeChange[]>;
  /** Finds the last commit that changed one of the paths, as far as the checkout's history goes. */
  findLastChange(input: { sha: string; paths: string[] }): Promise<string>;
  createCommit(commit: NewCommit): Promise<string>;
  moveBranch(move: BranchMove): Promise<void>;
  close(): void;
}
