import type { GuardSettings } from '../../domain/GuardSettings';
import type { HookDefinition } from '../../domain/HookDefinition';
import { createDangerousCommandsGuard } from './blockDangerousCommands';
import { createSensitiveFilesGuard } from './protectSensitiveFiles';
import { createSecretsGuard } from './scanSecrets';

/** .what = the hooks of the role `guard` */
export const createGuards = (settings: GuardSettings): HookDefinition[] => [
  createDangerousCommandsGuard({ allow: settings.allowCommands }),
  createSecretsGuard({ allow: settings.allowSecrets, allowIn: settings.allowSecretsIn }),
  createSensitiveFilesGuard({ allow: settings.allowPaths }),
];
