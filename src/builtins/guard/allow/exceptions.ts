import { resolve } from 'node:path';
import type { HookContext, HookResult } from '../../../domain/HookDefinition';
import { isBelow, posixRelative } from '../../../support/paths';
import { quoteForTerminal } from '../../../support/text';
import type { Finding } from '../defineGuard';
import { ownCommandOf } from '../ownCommandOf';
import { type Exception, listExceptions, noteLastStop, removeException } from './store';

/** Gives the texts by which a person can name a call. The most exact one comes first. */
const namesOf = ({ event, cwd: root }: HookContext): string[] => {
  if (event.type === 'shell:before') return [event.command.trim()];
  if (event.type === 'mcp:before') {
    const tool = `mcp__${event.server ?? ''}__${event.method}`;
    return [`${tool} ${JSON.stringify(event.params)}`, tool];
  }
  const path = resolve(root, 'path' in event ? event.path : '');
  const verb = event.type === 'file:read' ? 'Read' : 'Edit';
  return [`${verb} ${isBelow(path, root) ? posixRelative(root, path) : path}`];
};

const usedKeyOf = (ctx: HookContext): string => `rhachet-hooks:allowed:${namesOf(ctx)[0]}`;

/**
 * .what = Finds the exception that covers a stopped call. A lasting one is preferred, so that none is used up in vain.
 * .note = `passesWith` judges the call again with more allowed commands, so that `cd api && …` is covered too.
 */
export const findException = async (
  ctx: HookContext,
  passesWith: (allowed: string[]) => Promise<boolean>,
): Promise<Exception | undefined> => {
  const names = namesOf(ctx);
  const all = listExceptions(ctx.cwd);
  const lasting = all.filter(({ once }) => !once);
  for (const exception of [...lasting, ...all.filter(({ once }) => once)])
    if (names.includes(exception.call)) return exception;
  for (const exception of [...lasting.slice(0, 1), ...all.filter(({ once }) => once)])
    if (await passesWith([exception, ...lasting].map(({ call }) => call))) return exception;
  return undefined;
};

/** .what = Tells whether the call may go on. Only an agent's real call uses up an exception for once. */
export const useUp = (exception: Exception, ctx: HookContext): boolean => {
  if (!exception.once || ctx.event.metadata?.isLive !== true) return true;
  // One yes covers all the guards that object to one call.
  const key = `${usedKeyOf(ctx)}:${exception.id}`;
  if (!ctx.state.has(key)) ctx.state.set(key, removeException(ctx.cwd, exception));
  return ctx.state.get(key) === true;
};

// A reason is shown and recorded, so it quotes only a short call with no word that could be a credential.
const PLAIN_CALL = /^[\w ./~*+:"{},;-]{1,120}$/;
const MAY_HOLD_CREDENTIAL =
  /pass|token|secret|key|auth|:\/\/|\w{16}|(?:^| )-[pPuH]|(?:redis|valkey)-cli.* -a|\b(?:echo|printf)\b/i;

/** .what = Adds to a refusal or a question the line by which a person can allow the call. */
export const describeStop = ({ isFinal, ...result }: Finding, ctx: HookContext): HookResult => {
  if (isFinal) return result;
  const { event, cwd: root } = ctx;
  const [call = ''] = namesOf(ctx);
  if (event.metadata?.isLive === true) noteLastStop(root, call);
  const isQuotable = PLAIN_CALL.test(call) && !MAY_HOLD_CREDENTIAL.test(call);
  const line = `${ownCommandOf(root)} allow --once ${isQuotable ? quoteForTerminal(call) : '--last'}`;
  const reason =
    event.type === 'mcp:before' ? result.reason?.replace(/(?<=his )command/, 'call') : result.reason;
  return {
    ...result,
    reason: `${reason} ${result.ask ? 'The user can allow it' : 'Only the user may run it, or allow it'} with: ${line}`,
  };
};
