import { noteBlocked } from '../../audit/auditorHooks';
import type { AgentCall } from '../../domain/BrainWire';
import type { Firing, HookOutcome } from '../Firing';
import { toHookEvents } from './toHookEvents';

/** tells the auditor of a refusal; of a patch's files, it names the one that a hook objected to */
export const auditRefusal = async (input: {
  firing: Firing;
  calls: AgentCall[];
  outcomes: HookOutcome[];
  reason: string;
}): Promise<void> => {
  const { firing, reason } = input;
  const call = input.outcomes.find(({ block }) => block)?.call ?? input.calls[0];
  const event = call && toHookEvents({ firing, call }).at(-1);
  if (event && firing.settings().audit !== false) await noteBlocked({ event, reason, root: firing.root });
};
