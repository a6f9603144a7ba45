import type { Verdict } from '../../domain/AgentCall';
import type { AgentWire } from '../../domain/AgentWire';
import type { AgentEvent } from '../../domain/events';

/** Runs the hooks of one call. The bundler hands this function to the `createPlugin` of an agent's plugin.ts. */
export type FireFromPlugin = (input: {
  agent: AgentWire;
  event: AgentEvent;
  raw: Record<string, unknown>;
  cwd: string;
}) => Promise<Verdict>;

/** Applies a rewrite for an agent whose tool gets the very object that the plugin saw. */
export const replaceInPlace = (args: Record<string, unknown>, input: Record<string, unknown>): void => {
  for (const key of Object.keys(args)) if (input[key] === undefined) delete args[key];
  Object.assign(args, JSON.parse(JSON.stringify(input)));
};

/** Joins the text in a message's or a result's parts. */
export const textOf = (parts: { type: string; text?: string }[] = []): string =>
  parts.flatMap(({ type, text }) => (type === 'text' && text) || []).join('\n');
