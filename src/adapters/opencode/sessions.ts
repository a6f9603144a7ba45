import type { BusEvent, ChatMessage, Fire, PluginContext } from './pluginApi';

export interface Session {
  id: string;
  /** Only a subagent's session has a parent. */
  parent: Promise<string | undefined>;
  source: 'startup' | 'resume' | 'compact';
  version?: string;
  /** The boot text is kept, as OpenCode asks for the system prompt on every request. */
  boot?: Promise<string | null>;
  /** Hooks on the bus leave their text for the model here, and its next request waits for it. */
  notes: Promise<string | null>[];
  /** The message that started the turn under way. */
  turn?: ChatMessage['message'];
  agentType?: string;
  lastAnswer?: string;
  isAborted?: boolean;
  /** Settles when the stop hooks have run, with true if they made the agent go on. */
  stopping?: Promise<boolean>;
}

export interface Sessions {
  get(id: string): Session;
  /** Gives the session's keys of Claude Code's payload. A subagent works under its parent's id. */
  rawOf(session: Session): Promise<Record<string, unknown>>;
  bootContextOf(session: Session): Promise<string | null>;
  onBusEvent(event: BusEvent): void;
  /** Makes `end` wait for work that a bus event began. */
  track<T>(work: Promise<T>): Promise<T | null>;
  /** Waits for that work, as `opencode run` exits right after, and then ends each session. */
  end(): Promise<void>;
}

/** Turns OpenCode's bus events into a boot, a stop and an end for each session. */
export const createSessions = (
  { client }: PluginContext,
  fire: Fire,
  tell: (message: string) => void,
): Sessions => {
  const sessions = new Map<string, Session>();
  const pending = new Set<Promise<unknown>>();
  const track: Sessions['track'] = (work) => {
    const settled = work.catch(() => null).finally(() => pending.delete(settled));
    pending.add(settled);
    return settled;
  };

  const rawOf: Sessions['rawOf'] = async (session) => {
    const parent = await session.parent;
    return {
      session_id: parent ?? session.id,
      agent_version: session.version,
      ...(parent && { agent_id: session.id, agent_type: session.agentType }),
    };
  };

  const get = (id: string): Session => {
    const askForParent = async (): Session['parent'] =>
      (await client.session.get({ path: { id } })).data?.parentID;
    const session = sessions.get(id) ?? {
      id,
      source: 'resume',
      parent: askForParent().catch(() => undefined),
      notes: [],
    };
    sessions.set(id, session);
    return session;
  };

  const stop = async (session: Session, { agent, model }: ChatMessage['message']): Promise<boolean> => {
    for (let isActive = false; ; isActive = true) {
      const { block } = await fire((await session.parent) ? 'SubagentStop' : 'Stop', {
        ...(await rawOf(session)),
        model: model?.modelID,
        last_assistant_message: session.lastAnswer,
        stop_hook_active: isActive,
      });
      if (!block || session.turn) return isActive;
      // A prompt in the same tick as the idle event makes no model request.
      await new Promise((resolve) => setTimeout(resolve));
      const parts = [{ type: 'text', text: block, synthetic: true }];
      session.isAborted = false;
      const { error } = await client.session.prompt({
        path: { id: session.id },
        body: { agent, model, parts },
      });
      // `kilo run` shuts its server down as soon as the session is idle.
      if (error) {
        tell(`rhachet-hooks: a stop hook objects, but the agent took no further prompt: ${block}`);
        return isActive;
      }
      if (session.isAborted) return true;
    }
  };

  const report = (session: Session, event: Parameters<Fire>[0], fields: object = {}): void =>
    void track(rawOf(session).then((raw) => fire(event, { ...raw, ...fields })));

  const onBusEvent = ({ type, properties = {} }: BusEvent): void => {
    const { sessionID = '', info, error } = properties;
    if (type === 'session.created' && info) {
      const { id, version, parentID } = info;
      sessions.set(id, { id, source: 'startup', version, parent: Promise.resolve(parentID), notes: [] });
    }
    const session = sessions.get(sessionID);
    if (!session) return;
    if (type === 'session.compacted') {
      Object.assign(session, { source: 'compact', boot: undefined });
      report(session, 'PostCompact');
    }
    if (type === 'session.error' && error?.name === 'MessageAbortedError') {
      // As in Claude Code, a turn that the user ends runs no stop hook.
      Object.assign(session, { turn: undefined, isAborted: true });
      report(session, 'Interrupt');
    } else if (type === 'session.error' && error?.name !== 'ContextOverflowError') {
      // After an overflow, OpenCode compacts and goes on.
      const kind = error?.name === 'ProviderAuthError' ? 'authentication_failed' : 'unknown';
      report(session, 'StopFailure', { error: kind, error_details: error?.data?.message });
    }
    // OpenCode goes idle more than once after a turn.
    if (type !== 'session.idle' || !session.turn) return;
    const { turn } = session;
    session.turn = undefined;
    session.stopping = track(stop(session, turn)).then(Boolean);
  };

  return {
    get,
    rawOf,
    track,
    onBusEvent,
    bootContextOf: async (session) => {
      if (await session.parent) return null;
      const raw = await rawOf(session);
      session.boot ??= fire('SessionStart', { ...raw, source: session.source }).then(
        ({ context }) => context,
      );
      return session.boot;
    },
    end: async () => {
      while (pending.size > 0) await Promise.all(pending);
      for (const session of sessions.values())
        if (session.boot) await fire('SessionEnd', await rawOf(session));
    },
  };
};
