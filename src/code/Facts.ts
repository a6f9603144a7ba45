/** A line of a hook's code. */
export interface Place {
  /** The absolute path of the script, or null in the hook's own command. */
  file: string | null;
  line: number;
  /** The line as it is written, without its indentation. */
  code: string;
}

/** Something that may be written to one of the hook's two streams. */
export interface Print {
  place: Place;
  /** What goes `nowhere` is sent to /dev/null. */
  to: 'stdout' | 'stderr' | 'nowhere';
  /** `HOLE` stands for each piece that only a run would tell. */
  text: string;
  /** The command of a test, linter or compiler whose report is part of the text. */
  check?: string;
  /** On every way here, words that are no JSON have already gone to stdout. */
  isAfterText: boolean;
  /** Some calls of the hook do not get here. */
  isConditional: boolean;
  /** It stands in a `catch` or an `except`. */
  isAfterError: boolean;
}

/** What has been printed on the way to some point of the code. */
export interface Said {
  /** The latest print of each way there. */
  last: Print[];
  /** Something may have gone to stderr. */
  hasStderr: boolean;
  /** A check's report that went to stdout. */
  report?: Print;
}

/** One way in which a process can end. */
export interface Exit extends Said {
  place: Place;
  /** It is null where only a run would tell. */
  code: number | null;
  isConditional: boolean;
  isAfterError: boolean;
  /** How many processes lie between it and the hook's command, which has 0. */
  depth: number;
}

/** A file that the code sources, imports or starts. */
export interface Load {
  place: Place;
  /** The absolute path of the file that was found or, failing that, of each file that would have done. */
  paths: string[];
  isFound: boolean;
  /** The code tests for an `optional` file or has another way. It surely fails without a `required` one. */
  need: 'required' | 'tolerated' | 'optional';
  /** How the name must be written for the file to be found, where the file exists. */
  meant?: { written: string; right: string };
}

/** A reason why a file cannot run, whatever the agent. */
export interface Fault {
  place: Place;
  kind: 'syntax' | 'not-commonjs' | 'not-a-module';
  /** The parser's message, or the word that this kind of module lacks. */
  detail: string;
  /** The corrected line, where there is only one. */
  corrected?: string;
  /** Every call that gets as far as this file fails. */
  isSure: boolean;
}

/** What a hook's command and scripts may do, in terms that are the same for every language. */
export interface Facts {
  loads: Load[];
  packageScripts: { file: string; name: string; command: string }[];
  faults: Fault[];
  /** The files that were not followed, each with the reason. */
  skipped: { file: string; why: 'huge' | 'binary' | 'loop' | 'language' | 'syntax' | 'long' }[];

  takesInput: boolean;
  /** The fields of the input that are read. A path that starts with `*` is searched for at any depth. */
  reads: { place: Place; path: string[] }[];
  /** Each test of how a field starts, with the texts or shell patterns that pass it. */
  starts: { place: Place; path: string[]; starts: string[] }[];
  /** The whole input is taken for the path of a file here. */
  asPaths: Place[];
  /** A program reads stdin here, after another one has used it up. */
  rereads: Place[];
  /** What is read from outside and is not known to be set: variables by name, arguments as `$1`, and their number as `$#`. */
  unset: { place: Place; name: string }[];

  prints: Print[];
  /** The ways in which the hook as a whole can end. */
  exits: Exit[];
  /** Every exit with status 2, also where a pipe or a later command replaces that status. */
  refusals: Exit[];
  /** It may write a file, or start a program that changes something. */
  hasEffects: boolean;
  /** It looks at a file or at the repository, and so may judge more than its input. */
  looksAround: boolean;
  /** It gives its input to a program that we do not know, which may answer for it. */
  handsOver: boolean;
  /** Some code was not followed, so the hook may do more than is listed here. */
  isPartial: boolean;
}
