export const BRAIN_HOOK_EVENTS = ['onBoot', 'onTalk', 'onTool', 'onStop'] as const;

export type BrainHookEvent = (typeof BRAIN_HOOK_EVENTS)[number];
