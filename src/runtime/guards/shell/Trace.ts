/** stands for text that only running the command would tell */
export const UNKNOWN = '\ufffc';
/** stands for a variable that neither the command nor the environment sets */
export const UNSET = '\ufffd';
/** ends a path that stands for everything below a folder, as `find` lists it */
export const WHOLE_TREE = '**';

/** one program that the command would start, with its wrappers taken off and its words expanded */
export interface Run {
  /** without folder or `.exe` */
  name: string;
  args: string[];
  cwd: string;
  stdin: string;
  /** its words under each wrapper, outermost first: `sudo ls`, then `ls` */
  forms: string[][];
}

export interface FileChange {
  /** absolute, with `..` and wildcards still in it */
  path: string;
  how: 'write' | 'delete' | 'move';
  isRecursive?: boolean;
  content?: string;
  /** set for `cp` */
  copy?: { sources: string[]; keepsExisting: boolean };
  /** absent for a redirect */
  run?: Run;
}

/** what a command would do, as far as reading it tells; paths are as a POSIX shell writes them */
export interface Trace {
  command: string;
  root: string;
  home: string;
  runs: Run[];
  changes: FileChange[];
  /** the text of the files that the command writes, in case it goes on to run them */
  files: Map<string, string>;
  hasForkBomb?: boolean;
  /** a sourced file may have set any variable */
  hasSourced?: boolean;
  /** set when the command is past a limit, and so was not read to its end */
  refusal?: string;
  spent: number;
}
