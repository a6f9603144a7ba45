import type { ProgramCall } from '../../../shell/Trace';
import { matchesWildcard } from '../../../support/wildcard';
import type { Danger } from '../commands/Danger';

/**
 * Programs that do one kind of harm. A rule reads like the command that it stops:
 *
 *     'docker|podman compose down -v|--volumes !--dry-run'
 *
 * | Word          | Holds when                                                          |
 * | ------------- | ------------------------------------------------------------------- |
 * | the first     | it names the program                                                |
 * | `down`        | an operand is this word; operands keep their order, but not a place |
 * | `-v`          | this option is given; `--force=true` also tests its value           |
 * | `!word`       | no operand or option is this                                        |
 * | `<n>`         | an operand is a number                                              |
 * | `<glob>`      | an operand ends in a wildcard                                       |
 * | `<all>`       | an operand stands for everything, as `$(docker ps -q)` does         |
 * | `<remote>`    | it runs on another machine, as through `ssh`                        |
 * | `<prod>`      | some word or variable of the command names production               |
 * | `$NAME`       | the command uses this variable, whose value is not known            |
 *
 * `|` separates alternatives and `*` stands for any text. Case counts only in a short option's letter.
 * An operand that is a list, such as `deploy,pvc`, counts as its items.
 * No rule holds for help or a dry run.
 */
export interface Family extends Pick<Danger, 'does' | 'instead'> {
  /** A command that names a test environment passes. */
  sparesTests?: boolean;
  rules: string[];
}

// What follows these is a name or a message, which may well be "reset" or "delete".
const NAMING_OPTION =
  /^--?(?:n|name|message|title|body|description|out|namespace|context|profile|project|region|app|stack)$/;
const NO_ACTION =
  /^(?:--?help|--dry-?run(?:=(?!none|false).*)?|--pretend|--preview(?:-only)?|--what-?if|-whatif|--dump-sql|--generate-cli-skeleton)$/i;

const namesOneOf = (names: string, { forms, environment, root }: ProgramCall): boolean => {
  const pattern = new RegExp(`(?<![a-z])(?:${names})(?![a-z])`, 'i');
  // A project in `~/test/shop` is no test environment.
  return [...forms.flat(), ...environment].some((word) => pattern.test(word.replaceAll(root, '')));
};

const isForProduction = (run: ProgramCall): boolean => namesOneOf('prod|production|prd|live', run);

export const isForTests = (run: ProgramCall): boolean =>
  namesOneOf('tests?|testing|e2e|localstack|localhost:4566', run) && !isForProduction(run);

const hasOption = (pattern: string, args: string[]): boolean => {
  const [name = '', value] = pattern.split('=');
  const isShort = name.length === 2;
  return args.some((arg, at) => {
    // A value may be joined to its option, as in `-XDELETE`.
    if (isShort && value && arg.startsWith(name) && matchesWildcard(value, arg.slice(2).toLowerCase()))
      return true;
    const [given = '', glued] = (isShort ? arg : arg.toLowerCase()).split('=');
    const isNamed =
      given === name || (isShort && /^-[a-zA-Z]{2,4}$/.test(given) && given.includes(name[1] ?? ''));
    if (!isNamed) return false;
    if (value === undefined) return glued !== 'false';
    return matchesWildcard(value, (glued ?? args[at + 1] ?? '').toLowerCase());
  });
};

const SHAPES: Record<string, RegExp | undefined> = { '<n>': /^-?\d+$/, '<glob>': /\*$/, '<all>': /^\*$/ };

const isWord = (patterns: string[], word: string): boolean =>
  patterns.some((pattern) => SHAPES[pattern]?.test(word) ?? matchesWildcard(pattern, word));

const holds = (terms: string[], run: ProgramCall): boolean => {
  const { args } = run;
  const operands = args
    .filter((arg, at) => arg[0] !== '-' && !NAMING_OPTION.test(args[at - 1] ?? ''))
    .flatMap((arg) => arg.toLowerCase().split(','));
  let next = 0;
  return terms.every((term) => {
    const patterns = term.replace(/^!/, '').split('|');
    const isOption = patterns.some((pattern) => pattern[0] === '-' && hasOption(pattern, args));
    if (term[0] === '!') return !isOption && !operands.some((word) => isWord(patterns, word));
    if (term === '<prod>') return isForProduction(run);
    if (term === '<remote>') return run.isOnServer === true;
    if (term[0] === '$')
      return run.environment.some((names) => names.split(' ').some((name) => patterns.includes(`$${name}`)));
    if (isOption) return true;
    next = operands.findIndex((word, at) => at >= next && isWord(patterns, word)) + 1;
    return next > 0;
  });
};

const doesNothing = ({ args }: ProgramCall): boolean =>
  args[0] === 'help' ||
  args.includes('can-i') ||
  args.at(-1) === 'help' ||
  args.at(-1) === '-h' ||
  args.some((arg) => NO_ACTION.test(arg));

const isFor = (rule: string, { name }: ProgramCall): boolean => {
  const programs = rule.includes(' ') ? rule.slice(0, rule.indexOf(' ')) : rule;
  // A call is judged in a process of its own, where an index of the rules would cost more than this search.
  return (programs.includes(name) || programs.includes('*')) && isWord(programs.split('|'), name);
};

/** .what = Tells the harm of a call, by the first family that has a rule for it. */
export const dangerByRules = (run: ProgramCall, families: Family[]): Danger | undefined => {
  for (const { does, instead, rules, sparesTests } of families) {
    const rule = rules.find((rule) => isFor(rule, run) && holds(rule.split(' ').slice(1), run));
    if (rule && !(sparesTests && isForTests(run)))
      return doesNothing(run) ? undefined : { does, instead, asks: true, rule };
  }
  return undefined;
};
