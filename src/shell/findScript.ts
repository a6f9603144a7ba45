import { readWrapperArgs, WRAPPERS, type Wrapper } from './wrappers';

/** These are a command's words after expansion. A word whose value cannot be known is null. */
export type Words = (string | null)[];

/** This is what a command starts, once launchers such as `env`, `npx` and `uv run` are seen through. */
export interface Launch {
  /** The PATH must have these. */
  programs: string[];
  script?: { path: string; runBy: 'itself' | 'shell' | 'interpreter'; args: Words };
  /** This is the text after `sh -c`. */
  code?: string;
}

interface Interpreter {
  /** These options take no value. After an option that is not listed, the script's place is unknown. */
  switches?: RegExp;
  valued?: RegExp;
  /** It takes these names as a file, exactly as they are written. */
  scripts: RegExp;
}

const SHELL: Interpreter = {
  switches: /^(-[elux]+|--login|--no(rc|profile))$/,
  valued: /^-[eux]*o$/,
  scripts: /\/|\.(ba|z)?sh$/,
};
// `source` looks for a bare name on the PATH first.
const SOURCE: Interpreter = { scripts: /\// };
const NODE: Interpreter = {
  switches: /^--(no-|experimental-|enable-|trace-|[\w-]+=)/,
  valued: /^(-r|--(require|import|loader|env-file))$/,
  scripts: /\.[cm]?[jt]s$/,
};
// These also find x.ts under the name x.js.
const TYPESCRIPT: Interpreter = {
  switches: /^(-T|--(transpile-only|esm|bun|silent))$/,
  scripts: /\.[cm]?tsx?$/,
};
const BUN: Interpreter = { ...TYPESCRIPT, scripts: /\.([cm]?tsx?|[cm]js)$/ };
const POWERSHELL: Interpreter = {
  switches: /^-(no\w+|f|file)$/i,
  valued: /^-(ep|executionpolicy|windowstyle)$/i,
  scripts: /\.ps1$/,
};

const INTERPRETERS = new Map<string, Interpreter>(
  Object.entries({
    'sh,bash,zsh,dash,ksh': SHELL,
    'source,.': SOURCE,
    node: NODE,
    'tsx,ts-node': TYPESCRIPT,
    'bun,bun run': BUN,
    'deno run': { switches: /^(-[Aq]|--(allow-|no-|quiet|unstable))/, scripts: /^[^:]+\.[cm]?[jt]sx?$/ },
    'python,py': { switches: /^-([uBIEsSOq]+|3[\d.]*)$/, valued: /^-[WX]$/, scripts: /\.py$/ },
    ruby: { scripts: /\.rb$/ },
    perl: { scripts: /\.pl$/ },
    php: { scripts: /\.php$/ },
    'go run': { scripts: /\.go$/ },
    'pwsh,powershell': POWERSHELL,
  } satisfies Record<string, Interpreter>).flatMap(([names, interpreter]) =>
    names.split(',').map((name) => [name, interpreter] as const),
  ),
);

const skipOptions = ({ switches, valued }: Interpreter, args: Words): Words => {
  let at = 0;
  for (let arg = args[0]; arg?.[0] === '-'; arg = args[at])
    if (valued?.test(arg)) at += 2;
    else if (switches?.test(arg)) at += 1;
    else return [];
  return args.slice(at);
};

/** The result is empty where an option leaves a doubt about what the wrapper starts, or where. */
const commandUnder = (wrapper: Wrapper, args: Words): Words => {
  const { options, operands } = readWrapperArgs(
    wrapper,
    args.map((arg) => arg ?? ''),
  );
  if (!options.every((option) => wrapper.harmless?.test(option))) return [];
  const rest = args.slice(args.length - operands.length + (wrapper.skip ?? 0));
  const start = rest.findIndex((word) => !/^\w+=/.test(word ?? ''));
  return start < 0 ? [] : rest.slice(start);
};

/** .what = Finds the script that a command runs, where that is beyond doubt. */
export const findScript = ([first, ...args]: Words): Launch => {
  if (!first) return { programs: [] };
  const isPath = first.includes('/');
  const itself: Launch = isPath
    ? { programs: [], script: { path: first, runBy: 'itself', args } }
    : { programs: [first] };
  if (isPath && !/^\/(usr\/(local\/)?|opt\/homebrew\/)?bin\/|(node_modules\/\.|venv\/)bin\//.test(first))
    return itself;

  const name = first.replace(/^.*\/|(?<=python)[\d.]+$|\.exe$/g, '');
  const withVerb = `${name} ${args[0]}`;
  const [key, rest] =
    INTERPRETERS.has(withVerb) || WRAPPERS.has(withVerb) ? [withVerb, args.slice(1)] : [name, args];
  const interpreter = INTERPRETERS.get(key);
  if (interpreter === SHELL && /^-[elux]*c$/.test(args[0] ?? ''))
    return { ...itself, code: args[1] ?? undefined };
  if (interpreter) {
    const [path, ...own] = skipOptions(interpreter, rest);
    const runBy = interpreter === SHELL || interpreter === SOURCE ? 'shell' : 'interpreter';
    return path && interpreter.scripts.test(path)
      ? { ...itself, script: { path, runBy, args: own } }
      : itself;
  }

  const wrapper = WRAPPERS.get(key);
  const command = wrapper?.finds ? commandUnder(wrapper, rest) : [];
  if (!command[0]) return itself;
  // uv runs a Python file by itself.
  const inner = findScript(
    key === 'uv run' && /^[^:]+\.py$/.test(command[0]) ? ['python', ...command] : command,
  );
  if (wrapper?.finds === 'path') return { ...inner, programs: [...itself.programs, ...inner.programs] };
  // To a package manager, `a/b` may be a package's name.
  return inner.script && inner.script.runBy !== 'itself' ? { ...itself, script: inner.script } : itself;
};
