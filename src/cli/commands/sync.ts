import type { Command } from '../parseFlags';
import { checkOrSync } from './check';

export const command: Command = (args) => checkOrSync({ args, writes: true });
