import type { HookContext } from '../../domain/HookDefinition';
import { appendToTrail } from './store/appendToTrail';
import { describeCommand } from './turn/describeCommand';
import { originOf } from './turn/originOf';

export const recordCommand = async ({ event, cwd: root }: HookContext<'shell:after'>): Promise<void> =>
  appendToTrail({
    root,
    entry: { kind: 'shell', ...originOf({ event, root }), ...(await describeCommand(event)) },
  });
