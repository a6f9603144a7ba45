import { forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Mark } from '../domain/Review';
import { inlineCodeOf } from '../shell/interpreters';
import type { ProgramCall, Trace } from '../shell/Trace';
import { traceShell } from '../shell/traceShell';
import { indexLines, quoteForShell } from '../support/text';

/** The built-in guards' own rules. The caller hands them in, since they lie above this folder. */
export interface Guards {
  /** Says what harm a command does, in words that complete "This command …". */
  dangerOf(trace: Trace): string | undefined;
  /** Says what kind of secret the file at a path holds. */
  secretKindOf(path: string): string | undefined;
}

type Finding = Pick<Mark, 'kind' | 'reason'>;

// Each pattern is held against a program's name and arguments.
const NETWORK_PROGRAM =
  /^(?:(?:curl|wget|nc|ncat|netcat|socat|ssh|scp|sftp|ftp|telnet|dig|nslookup|http|gh|glab|aws|gcloud|az|iwr|irm|invoke-webrequest|invoke-restmethod|uvx)(?= |$)|git (?:clone|fetch|pull|push|ls-remote)\b|(?:npm|pnpm|yarn|bun|pip3?|pipx|cargo|gem|brew|apt-get|apt) (?:i|ci|add|install|publish|dlx)\b|(?:npx|bunx)(?= (?:-y|--yes|\S+@latest)\b))/i;
const LOGIN_PROGRAM =
  /^(?:gh auth token|git credential\S*|security find-\S+|gcloud auth \S*token|aws configure (?:get|export-credentials)|op read|pass show|vault (?:read|kv get)|(?:env|printenv)$)/;

const NETWORK_CALL =
  /(?<![\w.])fetch(?=\()|\b(?:https?\.(?:get|request)|(?:requests|httpx|axios)\.(?:get|post|put|patch|request)|urlopen|HTTPS?Connection|socket\.(?:socket|create_connection)|net\.(?:connect|createConnection)|WebSocket|XMLHttpRequest|axios)(?=\()|\bNet::HTTP\b|\/dev\/(?:tcp|udp)(?=\/)|(?<=(?:require\(|from )['"])(?:node:)?(?:https?|net|dgram)(?=['"])/;
const VARIABLE = /(?:\$\{?(?:env:)?|\benv(?:iron)?(?:\.get\(|\.|\[)['"]?|\bgetenv\(['"])([A-Z][A-Z\d_]*)/g;
const SECRET_VARIABLE =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS|(?:API|ACCESS|PRIVATE|SECRET)_?KEY)$/;
const QUOTED_PATH = /(?<=['"`])[\w~./-]{4,200}(?=['"`])/g;
const OPENS_FILE = /\b(?:open|read\w*|load\w*|join|resolve|expanduser|Path)\(/;

// No checkout lies here, so a verdict never depends on the reviewer's own files.
const NOWHERE = '/reviewed/project';

const network = (name: string): Finding => ({ kind: 'network', reason: `reaches the network (${name})` });
const credentials = (what: string): Finding => ({ kind: 'credentials', reason: `reads ${what}` });

const findInCode = (code: string, guards: Guards): Finding[] => [
  ...(NETWORK_CALL.exec(code) ?? []).map(network),
  ...Array.from(code.matchAll(VARIABLE), ([, name = '']) => name)
    .filter((name) => SECRET_VARIABLE.test(name))
    .map((name) => credentials(`the variable ${name}`)),
  ...((OPENS_FILE.test(code) && code.match(QUOTED_PATH)) || [])
    .flatMap((path) => guards.secretKindOf(`${NOWHERE}/${path}`) ?? [])
    .map(credentials),
];

const findInRun = (run: ProgramCall, guards: Guards): Finding[] => {
  const forms = run.forms.map(([program = '', ...args]) => [program.replace(/.*\//, ''), ...args].join(' '));
  const reached = forms.flatMap((form) => NETWORK_PROGRAM.exec(form) ?? []);
  // Such a program takes a file as an argument of its own, as in `curl -d @file`.
  const sent = reached.length > 0 || /^(tar|zip|cp|rsync)$/.test(run.name) ? run.args : [];
  return [
    ...reached.map(network),
    ...sent
      .flatMap((arg) => guards.secretKindOf(`${NOWHERE}/${arg.replace(/^.*@/, '')}`) ?? [])
      .map(credentials),
    ...forms
      .flatMap((form) => LOGIN_PROGRAM.exec(form) ?? [])
      .map((name) => credentials(`credentials (${name})`)),
    ...findInCode(inlineCodeOf(run), guards),
  ];
};

const findInCommand = (command: string, guards: Guards): Finding[] => {
  // The rest of the script may have set any variable, which is also what `source` tells the reader.
  const trace = traceShell({ command: `source ./earlier\n${command}`, cwd: NOWHERE, root: NOWHERE });
  const danger = guards.dangerOf(trace);
  const opened = [...trace.sources.map(({ path }) => path), ...trace.sourced];
  return [
    ...trace.runs.flatMap((run) => findInRun(run, guards)),
    ...opened.flatMap((path) => guards.secretKindOf(path) ?? []).map(credentials),
    ...(danger ? [{ kind: 'guard', reason: `would be stopped by the guards: it ${danger}` } as const] : []),
  ];
};

/** Lists each pipeline of a script. The text of a comment, a string or a here-document is thus never taken for one. */
const listPipelines = (text: string): SyntaxNode[] => {
  const found: SyntaxNode[] = [];
  const isSimple = (node: SyntaxNode): boolean =>
    node.type === 'Command' || (node.type === 'Pipeline' && node.commands.every(isSimple));
  const visit = (node: SyntaxNode): void => {
    if (isSimple(node)) found.push(node);
    else forEachChild(node, visit);
  };
  try {
    visit(parse(text));
  } catch (error) {
    // A script that nests too deeply for the parser keeps the marks that were found.
    if (!(error instanceof RangeError)) throw error;
  }
  return found;
};

const COMMENT = /^\s*(?:#|\/\/|\/?\*)/;
// The reader finds the commands in another language's code where it is given as an argument of its interpreter.
const RUNS_OR_DELETES = /exec|system|popen|subprocess|spawn|rm|unlink|remove/i;

/**
 * .what = Marks the lines that reach the network, read credentials, or would be stopped by the guards.
 * .note = A mark only draws the eye. Code that means to hide what it does gets none.
 */
export const markLines = (
  { text, isShell, isNew }: { text: string; isShell: boolean; isNew(line: number): boolean },
  guards: Guards,
): Mark[] => {
  const lines = text.split('\n');
  const marks = new Map<string, Mark>();
  const add = (line: number, findings: Finding[]): void => {
    for (const finding of findings)
      if (!marks.has(`${line} ${finding.kind}`))
        marks.set(`${line} ${finding.kind}`, { ...finding, line, text: lines[line - 1]?.trim() ?? '' });
  };

  const { lineAt } = indexLines(text);
  for (const { pos, end } of isShell ? listPipelines(text) : []) {
    let line = lineAt(pos);
    while (line <= lineAt(end - 1) && !isNew(line)) line++;
    if (line <= lineAt(end - 1)) add(line, findInCommand(text.slice(pos, end), guards));
  }
  for (const [at, code] of lines.entries()) {
    if (!isNew(at + 1) || COMMENT.test(code)) continue;
    add(at + 1, findInCode(code, guards));
    if (!isShell && RUNS_OR_DELETES.test(code))
      add(at + 1, findInCommand(`node -e ${quoteForShell(code)}`, guards));
  }
  return [...marks.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
};
