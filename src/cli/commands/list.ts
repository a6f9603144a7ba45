import { listHooks } from '../../library/listHooks';
import { readFolder } from '../../project/readProject';
import { toJsonListing } from '../../report/json/jsonReports';

import { renderListing } from '../../report/terminal/renderListing';
import { choosePaint } from '../../support/paint';
import { print } from '../../support/print';
import { formatJson } from '../../support/text';
import { type Command, parseFlags, SHARED_FLAGS } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: SHARED_FLAGS });
  const listing = await listHooks(await readFolder(flags));
  print(flags.json ? formatJson(toJsonListing(listing)) : renderListing({ listing, paint: choosePaint() }));
  return 0;
};
