import type { BrainAdapter } from '../../domain/BrainAdapter';
import type { HooksByAuthor } from '../../domain/DeclaredRole';
import type { Settings } from '../../domain/Settings';

/** what the hooks of one native call run with */
export interface Firing {
  root: string;
  adapter: BrainAdapter;
  hooks: HooksByAuthor;
  /** read on first use, as most calls match no hook */
  settings(): Settings;
  /** the payload as the agent sent it */
  raw: unknown;
  /** false inside OpenCode, whose streams and signals are not ours to take */
  ownsProcess: boolean;
}
