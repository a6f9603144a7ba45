import { codeOf, type InputError } from '../../domain/errors';
import { print } from '../../support/print';
import { asPrintableLines } from '../../support/text';
import type { Command } from '../parseFlags';
import { checkOrSync } from './check';

export const command: Command = (args) =>
  checkOrSync({ args, writes: true }).catch((error: InputError) => {
    // Installs run `sync`, and someone who wants only a part of the repository must still be able to install.
    if (codeOf(error) !== 'sparse' || args.includes('--json')) throw error;
    print(asPrintableLines([`nothing was synced: ${error.message}`, `  To add them, ${error.mend}.`]));
    return 0;
  });
