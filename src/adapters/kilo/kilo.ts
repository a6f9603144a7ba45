import { defineLikeOpenCode } from '../opencode/family';
import { processTool, shellTool, tool } from '../wire/tools';

export const kilo = defineLikeOpenCode({
  id: 'kilo',
  name: 'Kilo Code',
  aliases: ['kilocode', 'kilo-code'],
  versionTried: '7.7.7',
  ownTools: {
    background_process: processTool('background_process', shellTool('workdir')),
    // it offers these only in VS Code
    notebook_read: tool('Read', { path: 'file_path' }),
    notebook_edit: tool('NotebookEdit', { path: 'notebook_path', source: 'new_source' }),
  },
});
