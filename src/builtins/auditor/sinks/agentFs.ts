import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { AgentFS } from 'agentfs-sdk';
import { InputError, messageOf } from '../../../domain/errors';
import { AGENTFS_ID, AGENTFS_ID_RULE } from '../../../domain/Settings';
import { findPackageFolder } from '../../../support/paths';
import { printError } from '../../../support/print';
import { taskArguments } from '../../../support/taskArguments';
import type { AgentRunContext } from '../AgentRunContext';
import { digestOf } from '../step/followUpChanges';
import { makeAuditFolder, makeIgnoredFolder, refuseLink, removeFile } from '../store/files';
import { readJobs, runProgram, sendThroughOutbox } from './outbox';

const RETRY_PAUSES_MS = [50, 100, 200, 400];

/** The store's file lock refuses a second process at once, instead of making it wait. */
const openStore = async (sdk: typeof AgentFS, path: string): Promise<AgentFS> => {
  for (const pause of RETRY_PAUSES_MS) {
    const store = await sdk.open({ path }).catch(() => sleep(pause, null));
    if (store) return store;
  }
  return sdk.open({ path });
};

const writeStep = async (store: AgentFS, step: AgentRunContext): Promise<void> => {
  const { runId, stepId, runType, agentRole, stepStatus, timestamp, inputSummary, outputSummary } = step;
  const stepKey = `runs:${runId}:steps:${stepId}`;
  // We were stopped last time, between the commit and the removal of the job.
  if (isDeepStrictEqual(await store.kv.get(stepKey), step)) return;
  const endedAt = Date.parse(timestamp);
  await store.getDatabase().exec('BEGIN');
  await store.tools.record(
    `${runType}:${agentRole}`,
    Math.floor((endedAt - (step.durationMs ?? 0)) / 1000),
    Math.floor(endedAt / 1000),
    { runId, stepId, inputSummary, metadata: step.metadata },
    { stepStatus, outputSummary },
    stepStatus === 'failed' ? (outputSummary ?? 'failed') : undefined,
  );
  await store.kv.set(stepKey, step);
  await store.kv.set(`runs:${runId}`, { runId, runType, lastStepId: stepId, stepStatus, timestamp });
  await store.getDatabase().exec('COMMIT');
};

/** This is the whole work of the process that `sendToAgentFs` starts. */
export const writeOutbox = async ([sdkFile = '', storeFile = '', outbox = '']: string[]): Promise<void> => {
  process.umask(0o077);
  try {
    const store = await openStore((await import(pathToFileURL(sdkFile).href)).AgentFS, storeFile);
    for (const { file, job } of readJobs<AgentRunContext>(outbox)) {
      await writeStep(store, job);
      removeFile(file);
    }
    await store.close();
  } catch (error) {
    printError(messageOf(error));
    process.exit(1);
  }
};

const findSdk = (root: string): string => {
  if (findPackageFolder({ name: 'agentfs-sdk', from: root }))
    return createRequire(join(root, 'package.json')).resolve('agentfs-sdk');
  throw new InputError('agentfs-sdk is not installed', { fix: 'npm install --save-dev agentfs-sdk' });
};

/** It writes in a process of its own, since a native addon can neither be stopped at a time limit nor crash alone. */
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
    const sdk = findSdk(root);
    const { ok, stderr } = await runProgram({
      // Inside OpenCode, execPath is OpenCode itself.
      program: process.versions.bun ? 'node' : process.execPath,
      args: taskArguments('writeOutbox', sdk, store, folder),
      cwd: root,
      signal,
    });
    if (!ok) throw new Error(stderr.trim() || 'agentfs-sdk crashed');
  };
  await sendThroughOutbox({ folder, jobs: [input.step], signal, deliver });
};
