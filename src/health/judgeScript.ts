import { posix } from 'node:path';
import { certainIf, likely, type Problem } from '../domain/Problem';
import type { Hook } from '../project/Hook';
import type { ScriptCall } from '../project/readCommand';
import type { Script } from '../project/readScripts';
import { quoteForShell } from '../support/text';
import { correctCommand } from './judgeCommand';

/** What the project's own commands may do to files before a hook runs. */
export interface SetupSteps {
  chmods: string[];
  /** The words that may name a file or a folder that is written. */
  targets: string[];
}

interface ScriptUse {
  hook: Hook;
  call: ScriptCall;
  scripts: Map<string, Script>;
  setup: SetupSteps;
}

/** A person's own ignore rules may cover these paths, so their absence proves nothing. */
export const MAY_BE_LOCAL = /(^|\/)(dist|build|out|target)\/|\.(local|env|envrc)\b|\.exe$/;

/** People often write a script's path from the config's folder, or from that of a nested project. */
export const listMeantPaths = ({ file, scope }: Hook, path: string): string[] =>
  [posix.dirname(file), ...(scope?.kind === 'nested' ? [scope.folder] : [])].map((folder) =>
    posix.join(folder, path),
  );

const correctPath = (hook: Hook, path: string, right: string): Pick<Problem, 'corrected'> =>
  hook.name.includes(path)
    ? correctCommand(
        hook,
        hook.name.replaceAll(path, () => right),
      )
    : {};

const judgeAbsent = (
  { hook, call, scripts, setup }: ScriptUse,
  { spelling, hint }: Script & { state: 'absent' },
): Problem => {
  const { path, need } = call;
  if (spelling) {
    // Batch files and PowerShell run only on Windows, which ignores letter case.
    const isSure = !/\.(cmd|bat)$/i.test(path) && !/^powershell/.test(call.programs[0] ?? '');
    return certainIf(isSure)(
      'script-case',
      `${path} is spelt ${spelling} in the repository, so it is not found on Linux`,
      `write ${spelling}`,
      correctPath(hook, path, spelling),
    );
  }
  const isSetUp = setup.targets.some((target) => `/${path}/`.includes(`/${target}/`));
  const problem = `${path} is not in the repository${hint}, so the hook fails ${isSetUp ? 'until a setup step has made it' : 'at every call'}`;
  const isSure = need === 'required' && !isSetUp && !MAY_BE_LOCAL.test(path);
  const [beside, nested] = listMeantPaths(hook, path).map((each) =>
    scripts.get(each)?.state === 'present' ? each : null,
  );
  // A nested project may be a template, which is the top of its own repository once it is copied.
  if (nested)
    return likely(
      'script-missing',
      `${path} is looked for at the top of the repository, so the hook works only where ${hook.scope?.folder} is a repository of its own`,
      `write ${nested}, unless this project is a template`,
      correctPath(hook, path, nested),
    );
  // We know where a hook starts only for an agent that we have run.
  if (beside)
    return certainIf(isSure && hook.agent.versionTried !== null)(
      'script-missing',
      problem,
      `write ${beside}, as a hook starts in the project's folder`,
      correctPath(hook, path, beside),
    );
  return certainIf(isSure)(
    'script-missing',
    problem,
    'commit the script, correct the path, or remove the hook',
  );
};

// A carriage return becomes part of the interpreter's name, or of a keyword, an option or an exit status.
const BROKEN_SHEBANG = /^#! ?(\/usr\/bin\/env +)?\S+\r\n/;
const BROKEN_SHELL = /^[ \t]*(fi|done|esac)\r$|^(set -\w+( \w+)?|exit \d+)\r$/m;

const judgeLineEnds = ({ path, script }: ScriptCall, text: string): Problem[] => {
  if (!text.includes('\r\n')) return [];
  const isShell =
    script?.runBy === 'shell' || (script?.runBy === 'itself' && /^#!.*\b(ba|z|da)?sh\b/.test(text));
  const isDead =
    (script?.runBy === 'itself' && BROKEN_SHEBANG.test(text)) || (isShell && BROKEN_SHELL.test(text));
  const problem = `${path} has CRLF line ends, so it ${isDead ? 'fails' : 'may fail'} on macOS and Linux`;
  const fix = `save it with LF, and add \`${path} text eol=lf\` to .gitattributes`;
  return isDead || isShell
    ? [certainIf(isDead)('script-crlf', problem, fix, { repair: { kind: 'line-ends', path } })]
    : [];
};

export const withoutComments = (text: string): string => text.replace(/^[ \t]*(#|\/\/|\/?\*(?!\))).*$/gm, '');

const OPENS_STDIN = /((<|\bcat) *|(readFileSync|open)\(\s*)["']?\/dev\/stdin/;

export const judgeStdin = ({ subject, text }: { subject: string; text: string }): Problem[] =>
  text.includes('/dev/stdin') && OPENS_STDIN.test(withoutComments(text))
    ? [
        likely(
          'opens-dev-stdin',
          `${subject} opens /dev/stdin, which fails on Linux, where most agents send the input through a socket`,
          'read the stream itself, as with `$(cat)` or `readFileSync(0)`',
        ),
      ]
    : [];

const judgeMode = (
  { path }: ScriptCall,
  { isTracked }: { isTracked: boolean },
  chmods: string[],
): Problem => {
  const names = [posix.basename(path), posix.basename(posix.dirname(path))];
  const isSetUp = chmods.some((chmod) => names.some((name) => name !== '.' && chmod.includes(name)));
  const file = quoteForShell(path);
  return certainIf(!isSetUp)(
    'script-not-executable',
    `${path} is not executable${isTracked ? ' in git' : ''}, so on macOS and Linux the hook never runs${isSetUp ? ' until a setup step has changed its mode' : ''}`,
    `run \`chmod +x ${file}${isTracked ? ` && git add --chmod=+x ${file}` : ''}\``,
    { repair: { kind: 'run-bit', path } },
  );
};

export const judgeScript = (input: ScriptUse): Problem[] => {
  const { hook, call } = input;
  const { path } = call;
  const script = input.scripts.get(path);
  if (!script || script.state === 'unknown' || call.need === 'optional') return [];
  if (script.state === 'absent') return [judgeAbsent(input, script)];

  // Windows runs these by their extension.
  const needsMode =
    !hook.agent.ignoresMode && call.script?.runBy === 'itself' && !/\.(ps1|cmd|bat|exe)$/i.test(path);
  const text = script.text ?? '';
  return [
    ...(needsMode && !script.isExecutable ? [judgeMode(call, script, input.setup.chmods)] : []),
    ...judgeLineEnds(call, text),
    ...judgeStdin({ subject: path, text }),
  ];
};
