import { isGlob } from './expandGlob';
import { inlineCodeOf } from './interpreters';
import { type Args, readArgs, readGit } from './readArgs';
import { resolveIn, type Scope } from './Scope';
import { markOf, markOfValue, marksIn, sourcesIn, valuesIn } from './sources';
import { type ProgramCall, type Search, type Source, spendOnLookup, type Trace, type Value } from './Trace';
import { uploadsOf } from './uploadsOf';

/** A program prints these files or, where there are none, its input. */
type Printing = { files: string[] } & Omit<Source, 'path'>;

const PRINTS_FILES =
  /^(?:cat|bat|batcat|tac|nl|less|more|head|tail|sort|uniq|strings|xxd|od|hexdump|base64|rev|fold|column|paste|comm|diff|sdiff|colordiff)$/;
const PRINTS_INPUT = /^(?:tee|tr|xargs|envsubst)$/;

// These keep what stands before the `=` or `:` of each line, and so show names without values.
const MASKING_SUBSTITUTION =
  /s(\W)(?:(?!\1|[A-Z]{3}).){0,40}[=:][^=:]{0,8}?(?:\.[*+]|\[\^[^\]]{1,8}\][*+])\$?\1(?!.*(?:&|\\2))/;
const NAMES_PATTERN =
  /^\^?(?:\\[sw]|\[\^[^\]]*=[^\]]*\]|\[(?:\[:\w+:\]|[\w-])+\]|[\w*+?|()\\ ])+(?:=|\(\?==\))?$/;

/** In grep's basic syntax, these signs mean the opposite of what they do in JavaScript. */
const fromBasic = (pattern: string): string =>
  pattern.replace(/\\.|[|(){}+?]/g, (sign) =>
    sign.length === 1 ? `\\${sign}` : sign.replace(/^\\(?=[|(){}+?])/, ''),
  );

const searchOf = (name: string, patterns: string[], { has }: Args): Search => {
  const isFixed = name === 'fgrep' || has('F fixed-strings');
  const isBasic = name === 'grep' && !has('E P extended-regexp perl-regexp');
  const sources = patterns
    .flatMap((pattern) => pattern.split('\n'))
    .map((pattern) =>
      isFixed ? pattern.replace(/[^\w\s\ufffc\ufffd]/g, '\\$&') : isBasic ? fromBasic(pattern) : pattern,
    );
  const pattern = sources
    .join('|')
    .replaceAll('[:space:]', '\\s')
    .replace(/\\[<>]/g, '\\b');
  const isInverted = has('v invert-match');
  return {
    pattern: has('x line-regexp')
      ? `^(?:${pattern})$`
      : has('w word-regexp')
        ? `\\b(?:${pattern})\\b`
        : pattern,
    // rg and ag may be set to ignore case, so the reading that prints more is taken.
    ignoresCase: has('i ignore-case') || (!name.endsWith('grep') && !isInverted),
    isInverted,
  };
};

const ofSearch = ({ name, args }: ProgramCall): Printing | undefined => {
  const read = readArgs(args, 'e f m A B C g t T regexp file include exclude exclude-dir glob type');
  const { operands, has, valuesOf } = read;
  if (has('q l L c quiet silent count files-with-matches files-without-match files')) return undefined;
  const patterns = has('e f regexp file') ? valuesOf('e regexp') : operands.splice(0, 1);
  if (has('o only-matching') && patterns.every((pattern) => NAMES_PATTERN.test(pattern))) return undefined;
  const showsMore =
    has('A B C f z U context after-context before-context passthru multiline') ||
    args.some((arg) => /^-\d/.test(arg));
  const search = showsMore ? undefined : searchOf(name, patterns, read);
  // Unless they are told otherwise, rg and ag pass over hidden and ignored files.
  const searchesAll = name.endsWith('grep')
    ? has('r R recursive')
    : args.some((arg) => /^-[a-z]*uu/.test(arg)) || (has('. hidden') && has('u no-ignore'));
  if (!searchesAll || valuesOf('include g glob t type').length > 0) return { files: operands, search };
  return { files: operands.length > 0 ? operands : ['.'], search, except: valuesOf('exclude') };
};

const ofGit = ({ args }: ProgramCall): Printing | undefined => {
  const { verb, rest } = readGit(args);
  const { operands, has } = readArgs(rest, 'S G n');
  const prints = verb === 'log' ? has('p patch') : /^(?:show|diff|cat-file|blame)$/.test(verb);
  return prints && !has('stat name-only name-status quiet numstat e')
    ? { files: operands.map((operand) => operand.replace(/^[^:]*:/, '')) }
    : undefined;
};

const searchFor = (pattern: string | undefined): Search | undefined => (pattern ? { pattern } : undefined);

const PRINTED_FILE =
  /\b(?:print|puts|log|write|echo)[( ][\w.('")]{0,40}?(?:open|readFileSync|read|Path|file_get_contents)\(["']([^"'\n]{1,256})["']/g;

const PRINTED_DOTENV =
  /\b(?:print|log)\((?:dotenv_values\(\)|require\(.dotenv.\)\.config\(\)(?:\.parsed)?)\)/;

const ofInlineCode = (run: ProgramCall): Printing | undefined => {
  const given = inlineCodeOf(run);
  // Perl and ruby loop over the files that follow the code.
  if (/^print\b/.test(given) && run.args.some((arg) => /^-l?ne$/.test(arg)))
    return {
      files: run.args.slice(run.args.indexOf(given) + 1),
      search: searchFor(/\/(\^?\w+=?)\//.exec(given)?.[1]),
    };
  const code = run.name === 'node' && run.args.includes('-p') ? `log(${given})` : given;
  const files = [...code.matchAll(PRINTED_FILE)].map(([, file = '']) => file);
  if (PRINTED_DOTENV.test(code)) files.push('.env');
  return files.length > 0 ? { files } : undefined;
};

const printsEnvironment = ({ name, args }: ProgramCall): boolean =>
  name === 'printenv' || /^(?:env|set|(?:export|declare) -x?p)$/.test([name, ...args].join(' '));

/** PowerShell names variables by wildcards too. */
const searchForNames = ({ name, args }: ProgramCall): Search | undefined =>
  name === 'printenv' && args.length > 0
    ? { pattern: `^(export )?(${args.join('|').replaceAll('*', '\\w*')})=`, ignoresCase: args.some(isGlob) }
    : undefined;

const printingOf = (run: ProgramCall, { sourced, home }: Trace): Printing | undefined => {
  const { name, args } = run;
  if (printsEnvironment(run))
    return sourced.length > 0 ? { files: sourced, search: searchForNames(run) } : undefined;
  if (name === 'dd' && !args.some((arg) => arg.startsWith('of=')))
    return { files: args.filter((arg) => arg.startsWith('if=')).map((arg) => arg.slice(3)) };
  if (name === 'security' && /^find-\w+-password$/.test(args[0] ?? ''))
    return readArgs(args, 'a s l').has('w g')
      ? { files: [`${home}/Library/Keychains/login.keychain-db`] }
      : undefined;
  // A gist shows its files to whoever has the link.
  if (name === 'gh' && args[0] === 'gist' && args[1] === 'create')
    return { files: readArgs(args.slice(2), 'd f desc filename').operands };
  if (PRINTS_INPUT.test(name)) return { files: [] };
  if (PRINTS_FILES.test(name)) {
    const { operands, has } = readArgs(args, name === 'head' || name === 'tail' ? 'n c' : '');
    return name.endsWith('diff') && has('q brief') ? undefined : { files: operands };
  }
  if (/^(?:[ef]?grep|rg|ag)$/.test(name)) return ofSearch(run);
  if (name === 'git') return ofGit(run);
  if (name === 'cut') {
    const { operands, valuesOf } = readArgs(args, 'd f c b delimiter fields');
    return valuesOf('f fields')[0] === '1' && /[=:]/.test(valuesOf('d delimiter')[0] ?? '')
      ? undefined
      : { files: operands };
  }
  if (/^(?:g?sed|[gm]?awk|jq|yq)$/.test(name)) {
    const { operands, has, valuesOf } = readArgs(args, name.endsWith('q') ? '' : 'e F v expression');
    const script = (valuesOf('e expression').join(';') || operands.shift()) ?? '';
    const showsNames = name.endsWith('sed')
      ? MASKING_SUBSTITUTION.test(script)
      : /\bkeys\b|\blength\b|\bhas\(/.test(script) ||
        (/\$1/.test(script) && !/\$[02N]/.test(script) && has('F'));
    return showsNames || has('i in-place') ? undefined : { files: operands };
  }
  return ofInlineCode(run);
};

/** Agents use these to mask a value, or to show only its first characters. */
const cutsLines = ({ name, args }: ProgramCall): boolean =>
  /^(?:g?sed|[gm]?awk|cut)$/.test(name) ||
  (/^(?:head|tail)$/.test(name) && args.some((arg) => arg.startsWith('-c')));

const PRINTED_VARIABLE =
  /\b(?:print|log)\((?:dict\()?(?:process\.env|os\.environ(?:\.get)?|os\.getenv)(?:[.[(]["']?(\w+)["']?[\])]?)?\)/;
// A longer script more often writes such a call into a file.
const ONE_LINER = 200;

const valuesPrintedBy = (run: ProgramCall, printing: Printing | undefined, trace: Trace): Value[] => {
  if (trace.watches?.(run)) return [{ run, searches: [] }];
  if (printsEnvironment(run))
    return run.isRemote ? [] : [{ run, isEnvironment: true, searches: [searchForNames(run) ?? []].flat() }];
  const code = run.isRemote ? '' : inlineCodeOf(run);
  const variable = code.length < ONE_LINER && PRINTED_VARIABLE.exec(code);
  if (variable) return [{ run, isEnvironment: true, searches: [{ pattern: `^${variable[1] ?? '\\w+'}=` }] }];
  if (!printing || printing.files.length > 0 || cutsLines(run)) return [];
  // A filter that picks other fields than the values, such as `.metadata.name`, counts as a search for them.
  const [filter = ''] = /^[jy]q$/.test(run.name) ? readArgs(run.args).operands : [];
  const search = /\.\w/.test(filter) && !/\.data|value/i.test(filter) ? { pattern: filter } : printing.search;
  return valuesIn(run.stdin, trace).map((value) => ({
    ...value,
    searches: value.searches.concat(search ?? []),
  }));
};

/** .what = Gives the marks of the files and values that a program prints, from its operands or its input. */
export const marksPassedOnBy = (run: ProgramCall, { trace }: Scope): string => {
  trace.sent.push(...uploadsOf(run, trace));
  const printing = printingOf(run, trace);
  const values = valuesPrintedBy(run, printing, trace)
    .map((value) => markOfValue(value, trace))
    .join('');
  if (!printing) return values;
  const { files, search, except } = printing;
  const paths = files.map((file) => resolveIn(run.cwd, file));
  for (const path of paths.filter(isGlob)) spendOnLookup(trace, path);
  const input = files.length === 0 || files.includes('-') ? run.stdin : '';
  const earlier = marksIn(input + paths.map((path) => trace.files.get(path) ?? '').join(''));
  return (
    [...sourcesIn(earlier, trace), ...paths.map((path): Source => ({ path, except, isRemote: run.isRemote }))]
      .map((source) => markOf({ ...source, search: source.search ?? search }, trace))
      .join('') + values
  );
};
