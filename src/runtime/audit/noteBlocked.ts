import { messageOf } from '../../domain/errors';
import type { HookEvent } from '../../domain/HookEvent';
import { logDebug } from './logDebug';

/** adds a refusal to the turn's record; never rejects, since the refusal must reach the agent regardless */
export const noteBlocked = async (input: {
  event: HookEvent;
  reason: string;
  root: string;
}): Promise<void> => {
  try {
    await (await import('./turn/noteRefusal')).noteRefusal(input);
  } catch (error) {
    logDebug(`the audit trail missed a refusal: ${messageOf(error)}`);
  }
};
