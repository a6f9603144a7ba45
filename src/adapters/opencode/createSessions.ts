import type { AgentEvent } from '../../domain/AgentEvent';
import type { Verdict } from '../../domain/BrainWire';
import type { BusEvent, ChatMessage, PluginContext } from './OpenCodeApi';

export type Fire = (event: AgentEvent, raw: Record<string, unknown>) => Promise<Verdict>;

export interface Session {
  id: string;
  isSubagent: Promise<boolean>;
  source: 'startup' | 'resume' | 'compact';
  version?: string;
  /** kept, as OpenCode asks for the system prompt on every request */
  boot?: Promise<string | null>;
  /** the message that started the turn under way */
  turn?: ChatMessage['message'];
  lastAnswer?: string;
  isAborted?: boolean;
}

export interface Sessions {
  get(id: string): Session;
  bootContextOf(session: Session): Promise<string | null>;
  onBusEvent(event: BusEvent): void;
  /** waits for the stop hooks, as `opencode run` exits right after, and then ends each session */
  end(): Promise<void>;
}

/** turns OpenCode's bus events, which it does not wait for, into a boot, a stop and an end for each main session */
export const createSessions = ({ client }: PluginContext, fire: Fire): Sessions => {
  const sessions = new Map<string, Session>();
  const stops: Promise<unknown>[] = [];
  const rawOf = (session: Session): Record<string, unknown> => ({
    session_id: session.id,
    agent_version: session.version,
    last_assistant_message: session.lastAnswer,
  });

  const get = (id: string): Session => {
    const askForParent = (): Promise<boolean> =>
      client.session.get({ path: { id } }).then(
        ({ data }) => Boolean(data?.parentID),
        () => false,
      );
    const session = sessions.get(id) ?? { id, source: 'resume', isSubagent: askForParent() };
    sessions.set(id, session);
    return session;
  };

  const stop = async (session: Session, { agent, model }: ChatMessage['message']): Promise<void> => {
    for (let isActive = false; ; isActive = true) {
      const { block } = await fire('Stop', {
        ...rawOf(session),
        model: model?.modelID,
        stop_hook_active: isActive,
      });
      if (!block || session.turn) return;
      // a prompt in the same tick as the idle event makes no model request
      await new Promise((resolve) => setTimeout(resolve));
      const parts = [{ type: 'text', text: block, synthetic: true }];
      session.isAborted = false;
      await client.session.prompt({ path: { id: session.id }, body: { agent, model, parts } });
      if (session.isAborted) return;
    }
  };

  const onBusEvent = (event: BusEvent): void => {
    const { sessionID = '', info, error } = event.properties ?? {};
    if (event.type === 'session.created' && info)
      sessions.set(info.id, {
        id: info.id,
        source: 'startup',
        version: info.version,
        isSubagent: Promise.resolve(Boolean(info.parentID)),
      });
    const session = sessions.get(sessionID);
    if (!session) return;
    if (event.type === 'session.compacted') Object.assign(session, { source: 'compact', boot: undefined });
    // as in Claude Code, a turn that the user ends runs no stop hook
    if (event.type === 'session.error' && error?.name === 'MessageAbortedError')
      Object.assign(session, { turn: undefined, isAborted: true });
    // it goes idle more than once after a turn
    if (event.type !== 'session.idle' || !session.turn) return;
    const { turn } = session;
    session.turn = undefined;
    stops.push(stop(session, turn).catch(() => undefined));
  };

  return {
    get,
    onBusEvent,
    bootContextOf: async (session) => {
      if (await session.isSubagent) return null;
      session.boot ??= fire('SessionStart', { ...rawOf(session), source: session.source }).then(
        ({ context }) => context,
      );
      return session.boot;
    },
    end: async () => {
      while (stops.length > 0) await stops.shift();
      for (const session of sessions.values()) if (session.boot) await fire('SessionEnd', rawOf(session));
    },
  };
};
