import { array, type GenericSchema, optional, strictObject, string } from 'valibot';
import type { GuardSettings } from '../domain/GuardSettings';

export const guardSettingsSchema = (): GenericSchema<unknown, GuardSettings> =>
  strictObject({
    allowCommands: optional(array(string())),
    allowSecrets: optional(array(string())),
    allowSecretsIn: optional(array(string())),
    allowPaths: optional(array(string())),
  });
