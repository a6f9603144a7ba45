import { createRequire } from 'node:module';
import { join } from 'node:path';
import { InputError } from '../../domain/errors';
import { AGENTFS_ID, AGENTFS_ID_RULE } from '../../domain/Settings';
import { findPackageFolder } from '../../support/paths';
import type { AgentRunContext } from '../AgentRunContext';
import { digestOf } from '../step/followUpChanges';
import { makeAuditFolder, makeIgnoredFolder, refuseLink } from '../store/files';
import { sendThroughOutbox } from './outbox';
import { runProgram } from './runProgram';

const findSdk = (root: string): string => {
  if (findPackageFolder({ name: 'agentfs-sdk', from: root }))
    return createRequire(join(root, 'package.json')).resolve('agentfs-sdk');
  throw new InputError('agentfs-sdk is not installed', { fix: 'npm install --save-dev agentfs-sdk' });
};

/** through a process of its own: a native addon can neither be stopped at a time limit nor crash alone */
export const sendToAgentFs = async (input: {
  root: string;
  id: string;
  step: AgentRunContext;
  signal: AbortSignal;
}): Promise<void> => {
  const { root, id, signal } = input;
  if (!AGENTFS_ID.test(id)) throw new InputError(`"${id}" is no id: ${AGENTFS_ID_RULE}`);
  const store = join(makeIgnoredFolder(join(root, '.agentfs')), `${id}.db`);
  for (const suffix of ['', '-wal', '-shm']) refuseLink(`${store}${suffix}`);
  const folder = makeAuditFolder(root, `outbox-agentfs-${digestOf(store)}`);
  const deliver = async (): Promise<void> => {
    const { ok, stderr } = await runProgram({
      // inside OpenCode, execPath is OpenCode itself
      program: process.versions.bun ? 'node' : process.execPath,
      args: [join(__dirname, 'agentFsWriter.js'), findSdk(root), store, folder],
      cwd: root,
      signal,
    });
    if (!ok) throw new Error(stderr.trim() || 'agentfs-sdk crashed');
  };
  await sendThroughOutbox({ folder, jobs: [input.step], signal, deliver });
};
