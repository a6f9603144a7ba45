import { print } from '../../domain/files/print';
import { formatJson } from '../../domain/text/formatJson';
import { listHooks } from '../../hooks-sync/listHooks';
import { renderListing } from '../../hooks-sync/report/renderListing';
import { surveyFolder } from '../../hooks-sync/surveyFolder';
import type { Command } from '../Command';
import { choosePaint } from '../choosePaint';
import { parseFlags } from '../parseFlags';
import { SHARED_FLAGS } from '../sharedFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: SHARED_FLAGS });
  const listing = listHooks(await surveyFolder(flags));
  print(flags.json ? formatJson(listing) : renderListing({ listing, paint: choosePaint() }));
  return 0;
};
