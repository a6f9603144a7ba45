export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

interface Side {
  ref: string;
  sha: string;
  repo: { id: number } | null;
}

export interface Pull {
  number: number;
  html_url: string;
  state: 'open' | 'closed';
  title: string;
  body: string;
  labels: string[];
  head: Side;
  base: Side;
}

interface User {
  login: string;
  type: 'Bot' | 'User';
}

export interface Hub {
  url: string;
  gitDir: string;
  repository: string;
  /** the runner's variables that point at this server */
  env: Record<string, string>;
  /** the one valid token, whose it is, and what it may do */
  token: string;
  user: User;
  permissions: Record<'contents' | 'pullRequests', 'none' | 'read' | 'write'>;
  /** the setting "Allow GitHub Actions to create and approve pull requests" */
  mayCreatePulls: boolean;
  /** the branches for which the API shows a rule that requires signatures, and the kind of that rule */
  signatureRules: Record<string, 'ruleset' | 'protection'>;
  /** each request or reply that GitHub's OpenAPI description does not allow */
  violations: string[];
  pulls: Pull[];
  comments: { id: number; number: number; user: User; body: string }[];
  /** each as `METHOD /path?query` */
  requests: string[];
  /** each answers the next request that it matches, once */
  interceptions: { match: RegExp; answer(serve: () => Promise<Reply>): Reply | Promise<Reply> }[];
  /** the time spent on answers so far */
  busyMs: number;
  /** empty where there is no such branch */
  tipOf(branch: string): string;
  addPull(fields: { head: string; base: string; user?: { login: string } }): Pull;
  close(): void;
}

export function startHub(input: { folder: string; repository?: string }): Promise<Hub>;
