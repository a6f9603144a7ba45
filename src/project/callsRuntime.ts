import { withoutPrefix } from '../adapters/claudecode/otherReaders';
import { findRuntimeCall } from '../adapters/shared/runtimeCommand';
import type { Hook } from './Hook';

/** Whether this is an entry or a plugin that `sync` wrote only to call the runtime. */
export const callsRuntime = ({ origin, name, file }: Hook): boolean =>
  origin === 'owned' && (name === file || findRuntimeCall(withoutPrefix(name)) !== null);
