/** a command's words after expansion; null for one whose value cannot be known */
export type Words = (string | null)[];

/** what a command starts, once launchers such as `env`, `npx` and `uv run` are seen through */
export interface Launch {
  /** those that the PATH must have */
  programs: string[];
  script?: { path: string; runBy: 'itself' | 'shell' | 'interpreter'; args: Words };
  /** the text after `sh -c` */
  code?: string;
}

interface Runner {
  /** the options that take no value; after any other, the script's place is unknown */
  switches?: RegExp;
  valued?: RegExp;
  /** operands before the command, such as a duration */
  skip?: number;
  /** the names that it takes as a file, exactly as they are written */
  scripts?: RegExp;
  /** it starts any other program; `own` where it looks among a project's packages first */
  launches?: 'path' | 'own';
}

const SHELL: Runner = {
  switches: /^(-[elux]+|--login|--no(rc|profile))$/,
  valued: /^-[eux]*o$/,
  scripts: /\/|\.(ba|z)?sh$/,
};
// it looks for a bare name on the PATH first
const SOURCE: Runner = { scripts: /\// };
const NODE: Runner = {
  switches: /^--(no-|experimental-|enable-|trace-|[\w-]+=)/,
  valued: /^(-r|--(require|import|loader|env-file))$/,
  scripts: /\.[cm]?[jt]s$/,
};
// these also find x.ts under the name x.js
const TYPESCRIPT: Runner = { switches: /^(-T|--(transpile-only|esm|bun|silent))$/, scripts: /\.[cm]?tsx?$/ };
const BUN: Runner = { ...TYPESCRIPT, scripts: /\.([cm]?tsx?|[cm]js)$/ };
const PACKAGES: Runner = {
  switches: /^(-[ysq]|--(yes|no|no-install|silent|quiet|bun)?)$/,
  launches: 'own',
};
const POWERSHELL: Runner = {
  switches: /^-(no\w+|f|file)$/i,
  valued: /^-(ep|executionpolicy|windowstyle)$/i,
  scripts: /\.ps1$/,
};
const PLAIN: Runner = { launches: 'path' };

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    'sh,bash,zsh,dash,ksh': SHELL,
    'source,.': SOURCE,
    node: NODE,
    'tsx,ts-node': TYPESCRIPT,
    'bun,bun run': BUN,
    'deno run': { switches: /^(-[Aq]|--(allow-|no-|quiet|unstable))/, scripts: /^[^:]+\.[cm]?[jt]sx?$/ },
    'python,py': { switches: /^-([uBIEsSOq]+|3[\d.]*)$/, valued: /^-[WX]$/, scripts: /\.py$/ },
    'uv run': {
      switches: /^(-[qs]|--(quiet|script|frozen|locked|offline|isolated|active|no-[\w-]+)?)$/,
      valued: /^(-p|--(with|python|project|extra|group))$/,
      scripts: /^[^:]+\.py$/,
      launches: 'own',
    },
    ruby: { scripts: /\.rb$/ },
    perl: { scripts: /\.pl$/ },
    php: { scripts: /\.php$/ },
    'go run': { scripts: /\.go$/ },
    'pwsh,powershell': POWERSHELL,
    'npx,bunx,pnpm exec,pnpm dlx,pnpm,poetry run,pipenv run,bundle exec': PACKAGES,
    'env,exec,nohup,nice,command': PLAIN,
    timeout: { ...PLAIN, skip: 1 },
    xargs: { ...PLAIN, switches: /^-([r0]|I\S+|n\d+)$/, valued: /^-[In]$/ },
  } satisfies Record<string, Runner>).flatMap(([names, runner]) =>
    names.split(',').map((name) => [name, runner] as const),
  ),
);

const skipOptions = ({ switches, valued, skip = 0 }: Runner, args: Words): Words => {
  let at = 0;
  for (let arg = args[0]; arg && /^(-|\w+=)/.test(arg); arg = args[at])
    if (valued?.test(arg)) at += 2;
    else if (arg[0] !== '-' || switches?.test(arg)) at += 1;
    else return [];
  return args.slice(at + skip);
};

/** .what = the script that a command runs, where that is beyond doubt */
export const findScript = ([first, ...args]: Words): Launch => {
  if (!first) return { programs: [] };
  const isPath = first.includes('/');
  const itself: Launch = isPath
    ? { programs: [], script: { path: first, runBy: 'itself', args } }
    : { programs: [first] };
  if (isPath && !/^\/(usr\/(local\/)?|opt\/homebrew\/)?bin\/|(node_modules\/\.|venv\/)bin\//.test(first))
    return itself;

  const name = first.replace(/^.*\/|(?<=python)[\d.]+$|\.exe$/g, '');
  const withVerb = RUNNERS.get(`${name} ${args[0]}`);
  const runner = withVerb ?? RUNNERS.get(name);
  if (!runner) return itself;
  if (runner === SHELL && /^-[elux]*c$/.test(args[0] ?? '')) return { ...itself, code: args[1] ?? undefined };

  const [path, ...rest] = skipOptions(runner, withVerb ? args.slice(1) : args);
  if (!path) return itself;
  if (runner.scripts?.test(path))
    return {
      ...itself,
      script: { path, runBy: runner === SHELL || runner === SOURCE ? 'shell' : 'interpreter', args: rest },
    };
  if (!runner.launches) return itself;

  const inner = findScript([path, ...rest]);
  if (runner.launches === 'path') return { ...inner, programs: [...itself.programs, ...inner.programs] };
  // to a package manager, `a/b` may be a package's name
  return inner.script && inner.script.runBy !== 'itself' ? { ...itself, script: inner.script } : itself;
};
