import type { HooksByAuthor } from '../../domain/DeclaredRole';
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

/** asks a supplier package for a brain's hooks, once it has stored those of `wanted` */
export interface SupplierRequest extends Omit<LoadRequest, 'kind'> {
  kind: 'supplier';
  slug: string;
  wanted?: HooksByAuthor;
}

export type LoadFailure = { error: string; code?: string; file?: string; line?: number; fix?: string };

/** all that an answer depends on */
export interface Reads {
  /** absent ones included */
  files: string[];
  /** each path that led through a symlink, with where it led */
  links: [path: string, realPath: string][];
}

export type LoadAnswer = ({ declarations: Declarations } & Reads) | LoadFailure;

/** null where the package does not supply that brain */
export type SupplierAnswer = { hooks: HooksByAuthor | null } | LoadFailure;

/** the folder from which a package resolves: inside node_modules, so that a project of the same name cannot stand in for it */
export const resolutionBaseOf = (input: { name: string; installedAt: string }): string =>
  input.installedAt.slice(0, -input.name.length);
