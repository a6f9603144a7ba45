import { defineLikeOpenCode } from '../opencode/family';
import { asRecord, shellTool, type ToolSpec, tool } from '../wire/tools';

/** it runs any command; its other actions name a process that is running already */
const backgroundProcess: ToolSpec = {
  names: ['Bash'],
  translate: (input) =>
    (asRecord(input).command ? shellTool('workdir') : tool('background_process')).translate(input),
};

export const kilo = defineLikeOpenCode({
  id: 'kilo',
  name: 'Kilo Code',
  aliases: ['kilocode', 'kilo-code'],
  versionTried: '7.7.7',
  ownTools: { background_process: backgroundProcess },
});
