import type { BrainAdapter } from '../domain/BrainAdapter';
import type { DeclaredRole } from '../domain/DeclaredRole';
import type { Notice } from '../domain/Finding';
import type { Manifest } from '../roles/readManifest';
import type { Configs } from './readConfigs';
import type { SuppliedBrain } from './suppliers/SuppliedBrain';

/** all that a plan is made from */
export interface Survey {
  root: string;
  manifest: Manifest | null;
  roles: DeclaredRole[];
  /** authors whose entries stay as they are, whatever they declare */
  held: string[];
  brains: BrainAdapter[];
  supplied: SuppliedBrain[];
  /** no one named the brains, so their files are how they are known */
  areBrainsDetected: boolean;
  /** an install gives the project this package */
  hasRuntime: boolean;
  prune: boolean;
  configs: Configs;
  notices: Notice[];
}
