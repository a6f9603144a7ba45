import type { EngineSettings } from '../../domain/HookDefinition';

export type FullSettings = Required<Omit<EngineSettings, 'telemetry'>>;

export const withDefaults = (settings: EngineSettings): FullSettings => ({
  hookTimeout: settings.hookTimeout ?? 5000,
  logLevel: settings.logLevel ?? 'warn',
  failMode: settings.failMode ?? 'open',
  cwd: settings.cwd ?? process.cwd(),
});
