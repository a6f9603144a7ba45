import { readFleet } from '../../report/fleet/readFleet';
import { renderFleetJson, renderFleetMarkdown } from '../../report/fleet/renderFleet';
import { print } from '../../support/print';
import { type Command, parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: { cwd: 'text', json: 'switch' }, takesWords: true });
  if (flags.cwd) process.chdir(flags.cwd);
  const rows = readFleet(words);
  print((flags.json ? renderFleetJson : renderFleetMarkdown)(rows));
  const statuses = new Set(rows.map(({ status }) => status));
  if (statuses.has('drift') || statuses.has('broken')) return 1;
  return statuses.has('in-sync') && !statuses.has('error') ? 0 : 2;
};
