import { existsSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { isPackageAuthor } from '../../domain/author';
import { formatLocation } from '../../domain/errors';
import { certain, certainIf, type DoctorLine, isCertain, type Problem } from '../../domain/Problem';
import { groupBy } from '../../domain/values';
import type { Hook } from '../../project/Hook';
import { readCommand } from '../../project/readCommand';
import { isInstalledLater } from '../../project/readScripts';
import { HOME } from '../../shell/expandHookWord';
import { type HookCall, readHookCommand } from '../../shell/readHookCommand';
import { canExecute, findProgram } from '../../support/findProgram';
import { findGitBash, GIT_BASH_FIX, NO_GIT_BASH } from '../../support/gitBash';
import { ownCommand } from '../../support/launcher';
import { isWithin } from '../../support/paths';
import { quoteForShell } from '../../support/text';
import { isWindows, locate, readIfFile } from './machine';

const BUILTINS = new Set(
  '. : [ alias bg break builtin caller cd command compgen continue declare disown echo eval exec exit export false fg getopts hash jobs kill let local mapfile popd print printf pushd pwd read readarray readonly return set setopt shift shopt source test time times trap true type typeset ulimit umask unalias unset wait'.split(
    ' ',
  ),
);

// A script that loads others may call their functions, so only these names surely mean a program there.
const WELL_KNOWN = /^(jq|yq|python3?|node|git|gh|uv|rg|curl|perl)$/;

interface Search {
  root: string;
  folders: Hook['folders'];
  ignoresMode?: boolean;
  /** The programs that were looked for, and whether each was found. */
  programs: Map<string, boolean>;
  /** What each script lacks. The key is its path and the way in which it is started. */
  scripts: Map<string, Problem[]>;
}

const lackOfProgram = (name: string, isSure: boolean, { programs }: Search): Problem[] => {
  if (BUILTINS.has(name) || !/^[\w.+-]+$/.test(name)) return [];
  if (!programs.has(name)) programs.set(name, findProgram(name) !== undefined);
  if (programs.get(name)) return [];
  const effect = name === 'jq' ? ', and without it most guards allow everything' : '';
  return [certainIf(isSure)('program-missing', `${name} is not on the PATH${effect}`, `install ${name}`)];
};

const lacksOfCalls = ({ code, calls }: { code: string; calls: HookCall[] }, search: Search): Problem[] => {
  const loadsOthers = calls.some(({ programs }) => programs[0] === 'source' || programs[0] === '.');
  const tested = new Set(
    Array.from(code.matchAll(/(?:command -v|which|type|hash) +["']?([\w.+-]+)/g), ([, name]) => name),
  );
  return calls.flatMap((call) => {
    const isAlways = call.need !== 'optional' && !call.isConditional;
    // A guard that reads its input with jq always needs it. An `|| true` only hides the failure.
    const isSure = (name: string): boolean =>
      !tested.has(name) && !code.includes('PATH=') && (name === 'jq' || (isAlways && !loadsOthers));
    return [
      ...call.programs
        .filter((name) => !loadsOthers || WELL_KNOWN.test(name))
        .flatMap((name) => lackOfProgram(name, isSure(name), search)),
      ...lacksOfScript(call, search).map((lack) => (isAlways ? lack : { ...lack, kind: 'suspect' as const })),
    ];
  });
};

const lacksOfFile = (path: string, runBy: string, search: Search): Problem[] => {
  const file = locate(search.root, path);
  if (!existsSync(file)) {
    const fix = path.includes('.agent/repo=')
      ? 'link the roles, as with `npx rhachet init --roles …`'
      : isInstalledLater(path)
        ? 'install the dependencies'
        : 'build or restore it';
    return [certain('script-missing', `${path} is not on this machine`, fix)];
  }
  if (runBy === 'itself' && !isWindows && !search.ignoresMode && !canExecute(file))
    return [
      certain(
        'script-not-executable',
        `${path} is not executable here`,
        `run \`chmod +x ${quoteForShell(path)}\``,
      ),
    ];

  const code = readIfFile(file) ?? '';
  const [shebang = '', interpreter = ''] = /^#! ?(?:\S*\/env +(?:-S +)?)?(\S+).*\r?/.exec(code) ?? [];
  const isShell = runBy === 'shell' || (runBy === 'itself' && /(^|\/)(ba|z|da)?sh$/.test(interpreter));
  if (!isWindows && (isShell || runBy === 'itself') && shebang.endsWith('\r') && !shebang.includes(' -S '))
    return [
      certain(
        'script-crlf',
        `${path} has CRLF line ends here`,
        'set core.autocrlf to "input", and check it out again',
      ),
    ];
  const ofInterpreter =
    runBy === 'itself' && !isWindows ? lackOfProgram(posix.basename(interpreter), true, search) : [];
  // A package manager generated the launchers in `.bin`, and they find what they need.
  if (!isShell || path.includes('node_modules/.bin/')) return ofInterpreter;
  return [
    ...ofInterpreter,
    ...lacksOfCalls({ code, calls: readHookCommand({ command: code, ...search.folders }).calls }, search),
  ];
};

const lacksOfScript = ({ script, need }: Pick<HookCall, 'script' | 'need'>, search: Search): Problem[] => {
  if (!script) return [];
  const isInRepository = isWithin(script.path, search.folders.top);
  const path = script.path.startsWith(`${HOME}/`)
    ? script.path.slice(1)
    : isInRepository
      ? posix.relative(search.folders.root, script.path)
      : script.path;
  if ((isWindows && path[0] === '/') || (need === 'optional' && !existsSync(locate(search.root, path))))
    return [];
  const key = `${script.runBy} ${search.ignoresMode} ${path}`;
  if (!search.scripts.has(key)) {
    // The empty list ends the search where a script calls itself.
    search.scripts.set(key, []);
    search.scripts.set(key, lacksOfFile(path, script.runBy, search));
  }
  return search.scripts.get(key) ?? [];
};

/** A fresh clone lacks the link through which rhachet finds a role's scripts, because git ignores it. */
const lacksOfRole = ({ author, name }: Hook, search: Search): Problem[] => {
  if (!author || !isPackageAuthor(author) || !/\b(rhachet|rhx) /.test(name)) return [];
  const link = `.agent/${author}`;
  if (!existsSync(locate(search.root, link)))
    return [
      certain(
        'role-unlinked',
        `${link} is not linked`,
        `run \`npx rhachet init --roles ${quoteForShell(author.replace(/repo=|role=/g, ''))}\``,
      ),
    ];
  const init = / --init (\S+)/.exec(name)?.[1];
  return init
    ? lacksOfScript(
        {
          script: { path: `${search.folders.cwd}/${link}/inits/${init}.sh`, runBy: 'shell', args: [] },
          need: 'optional',
        },
        search,
      )
    : [];
};

const lacksOfShell = (hook: Hook): Problem[] =>
  readCommand(hook).bashism &&
  hook.agent.usesPlainShell &&
  existsSync('/bin/sh') &&
  realpathSync('/bin/sh').endsWith('dash')
    ? [
        certain(
          'shell-lacks-syntax',
          `${hook.agent.name} runs commands with /bin/sh, which is dash here and has no \`${readCommand(hook).bashism}\``,
          'move the command into a script that starts with #!/usr/bin/env bash',
        ),
      ]
    : [];

const lacksOfQuotes = (hook: Hook): Problem[] => {
  const { unquoted } = readCommand(hook);
  return unquoted && !hook.agent.quotesVariables && /\s/.test(hook.folders.variables[unquoted] ?? '')
    ? [
        certain(
          'variable-unquoted',
          `$${unquoted} is not quoted, and the path of this checkout has a space`,
          `put it in quotes, as \`${ownCommand()} check --fix\` does`,
        ),
      ]
    : [];
};

/** On Windows, a role's commands run in Git Bash. A hand-written hook may run in another shell. */
const lacksOfGitBash = ({ author }: Hook): Problem[] =>
  isWindows && !findGitBash()
    ? [certainIf(Boolean(author))('program-missing', NO_GIT_BASH, GIT_BASH_FIX)]
    : [];

/** Looks for the programs, scripts and links that the hooks need, and runs none of them. */
export const diagnoseCommands = ({ root, hooks }: { root: string; hooks: Hook[] }): DoctorLine[] => {
  const [programs, scripts] = [new Map<string, boolean>(), new Map<string, Problem[]>()];
  const lacks = hooks.flatMap((hook) => {
    const search = {
      root,
      folders: hook.folders,
      ignoresMode: hook.agent.ignoresMode,
      programs,
      scripts,
    };
    const own = [
      ...lacksOfCalls({ code: hook.name, calls: readCommand(hook).calls }, search),
      ...lacksOfRole(hook, search),
      ...lacksOfShell(hook),
      ...lacksOfQuotes(hook),
      ...lacksOfGitBash(hook),
    ];
    return own.map((lack) => ({ ...lack, hook }));
  });

  const found = [...programs].flatMap(([name, isThere]) => (isThere ? name : [])).sort();
  return [
    ...(found.length > 0 ? [`the hooks find ${found.join(', ')}`] : []),
    ...Array.from(groupBy(lacks, ({ message }) => message).values(), (alike) => {
      const sure = alike.find(isCertain);
      const { hook, ...lack } = sure ?? (alike[0] as (typeof alike)[number]);
      const others = new Set(alike.map((each) => each.hook)).size - 1;
      const who = `the hook at ${formatLocation({ file: hook.file, line: hook.line() })}${others > 0 ? ` and ${others} more` : ''}`;
      return { ...lack, message: `${lack.message}; ${sure ? `that stops ${who}` : `${who} may need it`}` };
    }),
  ];
};
