import type { HookEvent } from '../../../domain/HookEvent';
import type { Origin } from './TurnNote';

export const originOf = ({ event, root }: { event: HookEvent; root: string }): Origin => ({
  runId: event.metadata.sessionId || `${event.metadata.brain ?? 'agent'}-session`,
  timestamp: new Date(event.timestamp).toISOString(),
  brain: event.metadata.brain,
  projectRoot: root,
});
