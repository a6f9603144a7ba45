import type { AgentRunContext } from '../AgentRunContext';
import type { CommandRun, Origin } from '../turn/TurnNote';

/** stored as `v` on each line; a reader of any later release must still read this one whole */
export const TRAIL_VERSION = 1;
export const TRAIL_FILE = /^trail-(\d{6})\.jsonl$/;

export type StepEntry = { kind: 'step' } & AgentRunContext;
export type ShellEntry = { kind: 'shell' } & Origin & CommandRun;
export type TrailEntry = StepEntry | ShellEntry;
