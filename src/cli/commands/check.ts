import type { Command } from '../Command';
import { checkOrSync } from '../checkOrSync';

export const command: Command = (args) => checkOrSync({ args, writes: false });
