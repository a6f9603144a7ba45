import type { EngineSettings } from '../../domain/HookDefinition';
export type FullSettings = Required<Omit<EngineSettings, 'telemetry'>>;
export declare const withDefaults: (settings: EngineSettings) => FullSettings;
