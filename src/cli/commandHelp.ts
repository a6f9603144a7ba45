export const COMMAND_HELP: Record<string, { summary: string; details: string }> = {};
