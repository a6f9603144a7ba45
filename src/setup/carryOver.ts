import { claudeCode } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import type { DeclaredCommand } from '../domain/DeclaredRole';
import { declarationAt, EVENTS, type Slot, slotOf } from '../domain/events';
import { isMatch, isPattern, namesInMatcher } from '../domain/matcher';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { readHookTexts } from '../project/readHookTexts';

const isClaudeTool = (name: string): boolean => Boolean(claudeCode.matcherTools?.includes(name));

/** Puts a matcher on tools into Claude Code's names. It is empty where it names no tool that Claude Code has. */
const translateMatcher = ({ tools }: Agent, matcher: string): string => {
  if (!isPattern(matcher)) return matcher;
  const listed = namesInMatcher(matcher.replace(/^\^\((?:\?:)?(.*)\)\$$|^\^(\w+)\$$/, '$1$2'));
  const inClaudesWords = (name: string): string[] =>
    (Object.hasOwn(tools, name) && tools[name]?.names) || [name];
  if (listed)
    return [...new Set(listed.flatMap(inClaudesWords))]
      .filter((name) => isClaudeTool(name) || name.startsWith('mcp__'))
      .join('|');
  const missed = Object.keys(tools)
    .filter((name) => isMatch({ matcher, name }))
    .flatMap(inClaudesWords)
    .filter((name) => !isMatch({ matcher, name }));
  return missed.length > 0 ? `${matcher}|^(${[...new Set(missed)].join('|')})$` : matcher;
};

/** A patch has no `file_path`, so code that never names that key cannot judge another agent's edit. */
const readsPatchOnly = ({ event, matcher }: Slot, code: string): boolean => {
  if (code.includes('file_path')) return false;
  if (/apply_patch|Begin Patch|(Add|Update)\S* File:/.test(code)) return true;
  // A hook for edits alone must read the call to decide on it, but one after an edit may just run a formatter.
  return !isMatch({ matcher, name: 'Bash' }) && (event !== 'PostToolUse' || code.includes('tool_input'));
};

/** Finds a tool that the code knows only by the agent's own name, or only in the agent's own form. */
const findOwnTool = ({ tools }: Agent, slot: Slot, code: string): string | undefined =>
  Object.entries(tools).find(([own, { names }]) => {
    if (isClaudeTool(own) || !names.some((name) => isMatch({ matcher: slot.matcher, name }))) return false;
    if (own === 'apply_patch') return readsPatchOnly(slot, code);
    const isNamed = new RegExp(own.includes('_') ? `\\b${own}\\b` : `["']${own}["']`).test(code);
    return isNamed && !names.some((name) => new RegExp(`\\b${name}\\b`).test(code));
  })?.[0];

/**
 * .what = Words another agent's hook for Claude Code, or says why it would not do its job there.
 * .why = The agent keeps its own entry, with its approval and its own payload, so the declaration is not for it.
 */
export const carryOver = async (input: {
  hook: Hook;
  declared: DeclaredCommand;
  project: Project;
}): Promise<DeclaredCommand | string> => {
  const { hook, declared, project } = input;
  const { agent } = hook;
  const slot = slotOf(declared);
  const isOnTools = EVENTS[slot.event].matchedOn === 'tool_name';
  const matcher = isOnTools ? translateMatcher(agent, slot.matcher) : slot.matcher;
  if (!matcher) return `its matcher "${slot.matcher}" names no tool that Claude Code has`;
  if (new RegExp(`[ =]["']?${agent.id}["']?($|[ ;&|])`, 'i').test(declared.command))
    return `it tells its program that the agent is ${agent.id}`;

  const scripts = (await readHookTexts([hook], project.snapshot))(hook);
  const tool =
    isOnTools &&
    isPattern(matcher) &&
    findOwnTool(agent, { ...slot, matcher }, `${declared.command}\n${scripts}`);
  if (tool) return `it is written for calls of ${tool}, which other agents send in another form`;

  const variables = agent.rootVariables?.filter((name) => name !== 'CLAUDE_PROJECT_DIR') ?? [];
  const unset = !scripts.includes('CLAUDE_PROJECT_DIR') && variables.find((name) => scripts.includes(name));
  if (unset) return `its script reads $${unset}, which other agents do not set`;
  const command = variables.reduce(
    (text, name) => text.replaceAll(name, 'CLAUDE_PROJECT_DIR'),
    declared.command,
  );
  return { ...declared, ...declarationAt({ event: slot.event, matcher }), command, except: [agent.id] };
};
