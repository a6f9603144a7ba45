export declare const BRAIN_HOOK_EVENTS: readonly ['onBoot', 'onTalk', 'onTool', 'onStop'];
export type BrainHookEvent = (typeof BRAIN_HOOK_EVENTS)[number];
