import type { StepReport } from '../AuditSink';

export const listWarnings = ({ failures }: StepReport): string[] =>
  failures.map(({ sink, message }) => `the audit sink "${sink}" failed: ${message}`);
