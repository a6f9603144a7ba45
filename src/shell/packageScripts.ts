import { quoteForShell } from '../support/text';
import { matchesWildcard } from '../support/wildcard';
import { expandGlob } from './expandGlob';
import { readArgs } from './readArgs';
import { findPackage, isTestScript, type Package, readPackage, scriptsFor } from './readScripts';
import { asNativePath, asShellPath, resolveIn, type Scope } from './Scope';
import { type InnerCommand, type ProgramCall, spendOnLookup } from './Trace';

const FOLDER_OPTIONS = 'C prefix dir cwd';
const WORKSPACE_OPTIONS = 'F filter workspace';
// After any other word, pnpm, yarn and bun run the script or the dependency of that name.
const OWN_VERB =
  /^(?:add|rm|remove|install|i|ci|link|ln|unlink|patch|up|update|env|set|unset|pack|publish|unpublish|npm|config|init|create|why|list|ls|info|store|cache|prune|exec|dlx|x|-.*)$/;

interface ManagerCall {
  /** These start at the verb. */
  words: string[];
  /** These start at the name of the script or dependency. */
  rest: string[];
  runsScript: boolean;
  runsDependency: boolean;
  folder?: string;
  workspace?: string;
}

/** .what = Splits the options of npm, pnpm, yarn or bun from what it is told to run. */
export const readPackageManager = ({
  name,
  args,
}: Pick<ProgramCall, 'name' | 'args'>): ManagerCall | undefined => {
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(name)) return undefined;
  const workspaceOptions = name === 'npm' ? 'w workspace' : WORKSPACE_OPTIONS;
  const valued = `${FOLDER_OPTIONS} ${workspaceOptions}`;
  const { operands } = readArgs(args, valued, { stopAtOperand: true });
  const [named, words] =
    operands[0] === 'workspace' ? [operands[1], operands.slice(2)] : [undefined, operands];
  const isRun = /^run(?:-script)?$/.test(words[0] ?? '');
  const rest = isRun ? readArgs(words.slice(1), valued, { stopAtOperand: true }).operands : words;
  const isBare =
    name === 'npm' ? /^(?:start|stop|restart)$/.test(words[0] ?? '') : !OWN_VERB.test(words[0] ?? '-');
  // Only npm takes its own options after the script's name too.
  const own = name === 'npm' ? args : args.slice(0, args.length - rest.length);
  const { valuesOf } = readArgs(own, valued);
  return {
    words,
    rest,
    runsScript: isRun || isBare,
    runsDependency: name !== 'npm' && (isRun || isBare),
    folder: valuesOf(FOLDER_OPTIONS)[0],
    workspace: named ?? valuesOf(workspaceOptions)[0],
  };
};

/** Finds it by its folder, or by its name among the packages where workspaces usually lie. */
const findWorkspace = (workspace: string, root: string): Package | undefined =>
  readPackage(`${root}/${workspace}`) ??
  ['apps', 'packages', 'services', 'libs', '.']
    .flatMap((parent) => expandGlob(`${root}/${parent}/*`))
    .map(readPackage)
    .find((found) =>
      [workspace, `@*/${workspace}`].some((name) => matchesWildcard(name, String(found?.name))),
    );

/** .what = Gives the scripts of package.json that a call runs, or undefined if it names none. */
export const packageScriptsOf = (
  run: ProgramCall,
  { trace, runningScripts = [] }: Scope,
): InnerCommand[] | undefined => {
  const call = readPackageManager(run);
  const [name, ...args] = call?.rest ?? [];
  if (!call?.runsScript || !name) return undefined;
  // A container is taken to hold this project.
  const folder = run.isRemote ? trace.root : resolveIn(run.cwd, call.folder ?? '.');
  spendOnLookup(trace, call.workspace ? `${folder}/*/*/` : folder);
  const nearest = findPackage(asNativePath(folder));
  const found = nearest && call.workspace ? findWorkspace(call.workspace, nearest.folder) : nearest;
  const scripts = found ? scriptsFor(name, found) : [];
  if (!found || scripts.length === 0) return undefined;
  const packageScript = `${found.folder} ${name}`;
  // Inside `"build": "bun build app.ts"`, that word is the program's own verb and not the script again.
  if (runningScripts.includes(packageScript)) return undefined;
  if (isTestScript(name)) return [];
  const passed =
    run.name === 'npm' ? readArgs(args, 'w workspace prefix').operands : args.filter((arg) => arg !== '--');
  return scripts.map((script) => ({
    code: [script.code, ...(script.name === name ? passed.map(quoteForShell) : [])].join(' '),
    cwd: run.isRemote ? undefined : asShellPath(found.folder),
    packageScript,
  }));
};
