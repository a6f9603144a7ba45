import type { Settings } from '../../domain/Settings';

export interface AuditProject {
  root: string;
  settings: Settings;
}
