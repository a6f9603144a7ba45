// A program of its own, which sendToAgentFs starts: writes an outbox's steps to an AgentFS store.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { AgentFS } from 'agentfs-sdk';
import { messageOf } from '../../domain/errors';
import { printError } from '../../support/print';
import type { AgentRunContext } from '../AgentRunContext';
import { removeFile } from '../store/files';
import { readJobs } from './outbox';

const RETRY_PAUSES_MS = [50, 100, 200, 400];

/** the store's file lock refuses a second process at once, instead of making it wait */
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
  // we were stopped last time, between the commit and the removal of the job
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

const main = async ([sdkFile = '', storeFile = '', outbox = '']: string[]): Promise<void> => {
  process.umask(0o077);
  const store = await openStore((await import(pathToFileURL(sdkFile).href)).AgentFS, storeFile);
  for (const { file, job } of readJobs<AgentRunContext>(outbox)) {
    await writeStep(store, job);
    removeFile(file);
  }
  await store.close();
};

main(process.argv.slice(2)).catch((error) => {
  printError(messageOf(error));
  process.exit(1);
});
