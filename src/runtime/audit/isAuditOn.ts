import { isAuditorNamed } from '../../roles/isAuditorNamed';
import type { AuditProject } from './AuditProject';
import { readSwitch, SWITCHES } from './readSwitch';

export const isAuditOn = async ({ root, settings }: AuditProject): Promise<boolean> => {
  if (settings.audit !== undefined) return settings.audit !== false;
  return (await isAuditorNamed({ root })) || Object.values(SWITCHES).some(readSwitch);
};
