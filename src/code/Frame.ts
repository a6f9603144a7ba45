import type { Run, Source } from './Run';
import type { Scope } from './Scope';
import type { Value } from './Value';

/** What the modules of one Python or JavaScript process share. */
export interface Interpreter {
  /** The exports of each file that has been loaded. */
  modules: Map<string, Value>;
  /** The folders in which Python looks for a module. A null is one that cannot be known. */
  searchPath: (string | null)[];
  /** What `process.exitCode` has been set to. */
  exitCodes: Value[];
  /** The output of the latest child process, which an error may carry. */
  childOutput: Value;
  /** Follows a file's top level, and gives its exports. */
  load(source: Source): Value;
}

/** Where a term stands. */
export interface Frame {
  run: Run;
  interpreter: Interpreter;
  source: Source;
  scope: Scope;
  isMain: boolean;
  /** Node runs the file as an ES module. */
  isEsm: boolean;
}
