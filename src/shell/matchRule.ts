// Claude Code's matching of permission rules, as measured in the real client: see docs/guards.md.
import { homedir } from 'node:os';
import { parse, resolve } from 'node:path';
import ignore from 'ignore';
import { type PermissionRule, parseRule } from '../domain/PermissionRule';
import { posixRelative } from '../support/paths';
import { realPathOf } from '../support/realPath';
import { matchesWildcard } from '../support/wildcard';

/** A deny rule reaches further than an `if`, which instead runs its hook whenever it cannot tell. */
export type RuleUse = 'deny' | 'if';

export interface ToolUse {
  tool: string;
  input: Record<string, unknown>;
  root: string;
}

/** `git:*` and `git *` both also match a bare `git`. */
const matchesCommand = (pattern: string, command: string): boolean => {
  if (pattern.endsWith(':*')) return `${command} `.startsWith(`${pattern.slice(0, -2)} `);
  return (
    matchesWildcard(pattern, command) ||
    (pattern.indexOf('*') === pattern.length - 1 && pattern === `${command} *`)
  );
};

const findCommandRule = async (
  rules: PermissionRule[],
  command: string,
  use: RuleUse,
): Promise<PermissionRule | undefined> => {
  // Most commands lack some word of each rule, and then the parser need not load.
  const bare = command.replace(/["'\\]/g, '');
  const possible = rules.filter(
    ({ pattern }) =>
      (use === 'if' && /[$`<]|\b(for|while|case)\b/.test(bare)) ||
      pattern
        .replace(/["'\\]|:\*$/g, '')
        .split(/[\s*]+/)
        .every((word) => bare.includes(word)),
  );
  if (possible.length === 0) return undefined;
  const { spellings, isPlain } = (await import('./listCommands')).listCommands(command, {
    seesPaths: use === 'deny',
  });
  if (use === 'if' && !isPlain) return possible[0];
  // A rule with no wildcard may spell out a whole pipeline.
  const squeeze = (text: string): string => text.replace(/\s*([|&;])\s*/g, '$1').trim();
  return possible.find(
    ({ pattern }) =>
      (use === 'deny' && squeeze(pattern) === squeeze(command)) ||
      spellings.some((spelling) => matchesCommand(pattern, spelling)),
  );
};

/** A pattern is read as in .gitignore, from the file system's root (`//`), the home folder (`~/`) or the project. */
export const matchesPath = (
  { pattern }: PermissionRule,
  path: string,
  root: string,
  use: RuleUse,
): boolean => {
  const [, start = '', rest = ''] = /^(\/\/|~\/|\.\/)?(.*)$/s.exec(pattern) ?? [];
  const base = { '//': parse(root).root, '~/': homedir() }[start] ?? root;
  const isAnchored = start === '//' || start === '~/';
  // `secrets/**` denies such a folder at any depth.
  const glob = (isAnchored ? '/' : '') + (use === 'deny' ? rest.replace(/\/\*\*$/, '') : rest);
  const matcher = ignore({ allowRelativePaths: true }).add(glob);
  return [posixRelative(base, path), posixRelative(realPathOf(base), realPathOf(path))].some(
    (relative) => !/^\.\.?(\/|$)/.test(relative) && matcher.ignores(relative),
  );
};

const matchesTool = ({ tool: named }: PermissionRule, tool: string): boolean =>
  matchesWildcard(named, tool) || (named.startsWith('mcp__') && tool.startsWith(`${named}__`));

const matchesInput = (rule: PermissionRule, { input, root }: ToolUse, use: RuleUse): boolean => {
  switch (rule.kind) {
    case 'tool':
      return true;
    case 'command':
      return false;
    case 'path': {
      const path = input.file_path ?? input.notebook_path ?? input.path;
      return typeof path === 'string' && matchesPath(rule, resolve(root, path), root, use);
    }
    case 'domain':
      return (
        URL.canParse(String(input.url)) &&
        matchesWildcard(rule.pattern.toLowerCase(), new URL(String(input.url)).hostname)
      );
    case 'input':
      return (
        input[rule.key as string] !== undefined &&
        matchesWildcard(rule.pattern, String(input[rule.key as string]))
      );
  }
};

/** Gives the first rule that names this tool, and matches its input. */
export const findRule = async (
  rules: PermissionRule[],
  call: ToolUse,
  use: RuleUse,
): Promise<PermissionRule | undefined> => {
  const ofTool = rules.filter((rule) => matchesTool(rule, call.tool));
  const ofCommands = ofTool.filter(({ kind }) => kind === 'command');
  return (
    ofTool.find((rule) => matchesInput(rule, call, use)) ??
    findCommandRule(ofCommands, String(call.input.command ?? ''), use)
  );
};

/** An `if` that we cannot match runs the hook, which can then look for itself. */
export const passesIf = async (text: string, call: ToolUse): Promise<boolean> => {
  const rule = parseRule(text);
  return !rule || (await findRule([rule], call, 'if')) !== undefined;
};
