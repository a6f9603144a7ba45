import { InputError } from '../../../domain/errors';
import type { AuditSink, StepReport } from '../AgentHookRunner';
import { type AuditProject, readSwitch, SWITCHES } from '../AuditProject';
import { listFollowUpChanges } from '../step/followUpChanges';
import { applyFollowUpChanges } from '../store/followUps';
import { appendToTrail } from '../store/trail';
import { sendToAgentFs } from './agentFs';
import { sendToBeads } from './beads';

export const listWarnings = ({ failures }: StepReport): string[] =>
  failures.map(({ sink, message }) => `the audit sink "${sink}" failed: ${message}`);

const localSink = (root: string): AuditSink => ({
  name: 'local',
  afterStep: (step) => {
    appendToTrail({ root, entry: { kind: 'step', ...step } });
    applyFollowUpChanges({ root, changes: listFollowUpChanges(step), timestamp: step.timestamp });
  },
});

/** The module is loaded inside the sink's time limit, so that a broken one is only one failed sink. */
const teamSink = ({ root, importModule }: AuditProject, path: string): AuditSink => ({
  name: path,
  afterStep: async (step, context) => {
    if (!importModule)
      throw new InputError('it needs the package rhachet-hooks', {
        fix: "install the project's dependencies",
      });
    const sink = (await importModule({ file: path, root })).default as Partial<AuditSink> | undefined;
    if (typeof sink?.afterStep === 'function') return sink.afterStep(step, context);
    throw new InputError('the module is not a sink', { fix: 'export default { afterStep(step) { … } }' });
  },
});

/** The environment outranks the setting. A switch that is mistyped costs that sink alone. */
const ifOn = (sink: AuditSink & { name: keyof typeof SWITCHES }, setting: unknown): AuditSink[] => {
  try {
    return (readSwitch(SWITCHES[sink.name]) ?? setting) ? [sink] : [];
  } catch (error) {
    return [{ name: sink.name, afterStep: () => Promise.reject(error) }];
  }
};

export const chooseSinks = (project: AuditProject): AuditSink[] => {
  const { root, settings } = project;
  if (settings.audit === false) return [];
  const { agentfs, beads, sinks = [] } = typeof settings.audit === 'object' ? settings.audit : {};
  const id =
    process.env.RHACHET_HOOKS_AGENTFS_ID?.trim() ||
    (typeof agentfs === 'object' && agentfs.id) ||
    'rhachet-hooks';
  const toAgentFs: AuditSink['afterStep'] = async (step, { signal }) =>
    sendToAgentFs({ root, id, step, signal });
  const toBeads: AuditSink['afterStep'] = (step, { signal }) => sendToBeads({ root, step, signal });
  return [
    localSink(root),
    ...ifOn({ name: 'agentfs', afterStep: toAgentFs }, agentfs),
    ...ifOn({ name: 'beads', afterStep: toBeads }, beads),
    ...sinks.map((path) => teamSink(project, path)),
  ];
};
