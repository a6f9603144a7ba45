import { describeError } from '../../domain/errors';
import { AgentHookRunner } from '../AgentHookRunner';
import { chooseSinks, listWarnings } from '../sinks/chooseSinks';
import { removeFile } from '../store/files';
import type { WaitingStep } from '../store/inbox';
import type { AuditProject } from '../switches';

/** all at once, so that together they take one time limit; gives the warnings, each once */
export const recordSteps = async (input: AuditProject & { waiting: WaitingStep[] }): Promise<string[]> => {
  const runner = new AgentHookRunner({ sinks: chooseSinks(input) });
  const record = async ({ file, step }: WaitingStep): Promise<string[]> => {
    try {
      const report = await runner.afterStep(step);
      if (report.delivered.includes('local')) removeFile(file);
      return listWarnings(report);
    } catch (error) {
      return [`the audit trail refused the step in ${file}: ${describeError(error)}`];
    }
  };
  return [...new Set((await Promise.all(input.waiting.map(record))).flat())];
};
