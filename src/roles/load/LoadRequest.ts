import type { ParsedRole } from '../parseRole';

/** code to take declarations from */
export interface LoadRequest {
  kind: 'package' | 'role file' | 'config';
  /** a package's name, or a file's absolute path */
  target: string;
  root: string;
  /** the folder from which the target resolves */
  from: string;
}

export interface Declarations {
  /** the registry's; empty for a file */
  slug: string;
  roles: ParsedRole[];
}

/** `files` are all that the answer depends on, absent ones included */
export type LoadAnswer =
  | { declarations: Declarations; files: string[] }
  | { error: string; code?: string; file?: string; line?: number };
