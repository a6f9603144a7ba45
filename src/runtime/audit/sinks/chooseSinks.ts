import { DoubtError } from '../../../domain/errors';
import type { AuditProject } from '../AuditProject';
import type { AuditSink } from '../AuditSink';
import { readSwitch, SWITCHES } from '../readSwitch';
import { listFollowUpChanges } from '../step/listFollowUpChanges';
import { appendToTrail } from '../store/appendToTrail';
import { applyFollowUpChanges } from '../store/followUps';

const localSink = (root: string): AuditSink => ({
  name: 'local',
  afterStep: (step) => {
    appendToTrail({ root, entry: { kind: 'step', ...step } });
    applyFollowUpChanges({ root, changes: listFollowUpChanges(step), timestamp: step.timestamp });
  },
});

/** loaded inside its own time limit, so that a broken module is one failed sink */
const teamSink = (root: string, path: string): AuditSink => ({
  name: path,
  afterStep: async (step, context) => {
    const { importUserModule } = await import('../../../roles/code/importUserModule');
    const sink = (await importUserModule({ file: path, root })).default as Partial<AuditSink> | undefined;
    if (typeof sink?.afterStep === 'function') return sink.afterStep(step, context);
    throw new DoubtError('the module is not a sink', { mend: 'export default { afterStep(step) { … } }' });
  },
});

/** the environment outranks the setting; a switch that is mistyped costs that sink alone */
const ifOn = (sink: AuditSink & { name: keyof typeof SWITCHES }, setting: unknown): AuditSink[] => {
  try {
    return (readSwitch(SWITCHES[sink.name]) ?? setting) ? [sink] : [];
  } catch (error) {
    return [{ name: sink.name, afterStep: () => Promise.reject(error) }];
  }
};

export const chooseSinks = ({ root, settings }: AuditProject): AuditSink[] => {
  if (settings.audit === false) return [];
  const { agentfs, beads, sinks = [] } = typeof settings.audit === 'object' ? settings.audit : {};
  const id =
    process.env.RHACHET_HOOKS_AGENTFS_ID?.trim() ||
    (typeof agentfs === 'object' && agentfs.id) ||
    'rhachet-hooks';
  const toAgentFs: AuditSink['afterStep'] = async (step, { signal }) =>
    (await import('./sendToAgentFs')).sendToAgentFs({ root, id, step, signal });
  const toBeads: AuditSink['afterStep'] = async (step, { signal }) =>
    (await import('./sendToBeads')).sendToBeads({ root, step, signal });
  return [
    localSink(root),
    ...ifOn({ name: 'agentfs', afterStep: toAgentFs }, agentfs),
    ...ifOn({ name: 'beads', afterStep: toBeads }, beads),
    ...sinks.map((path) => teamSink(root, path)),
  ];
};
