import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, InputError } from '../../../domain/errors';
import type { AgentRunContext } from '../AgentRunContext';
import { type FollowUpChange, listFollowUpChanges } from '../step/followUpChanges';
import { clip } from '../step/redactStep';
import { makeAuditFolder, parseJsonLine, readJsonLines, removeFile, writePrivateFile } from '../store/files';
import { readJobs, runProgram, sendThroughOutbox } from './outbox';

/** Runs a `bd` command and gives its stdout. Each value is joined to its flag, so that none can pass for a flag. */
const runBd = async (
  input: { words: string[]; flags: Record<string, string | undefined> },
  context: { cwd: string; signal: AbortSignal },
): Promise<string> => {
  const flags = Object.entries(input.flags).flatMap(([name, value]) =>
    // No system passes a NUL in an argument.
    value === undefined ? [] : `--${name}=${value.replaceAll('\0', ' ')}`,
  );
  const args = [...input.words, ...flags, '--json'];
  const { ok, stdout, stderr } = await runProgram({ program: 'bd', args, ...context }).catch((error) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new InputError('there is no bd on the PATH', { fix: 'install Beads, and run `bd init`' });
  });
  if (ok) return stdout;
  const cause = parseJsonLine(stdout)?.error ?? parseJsonLine(stderr)?.error ?? (stderr || stdout).trim();
  throw new Error(`bd ${input.words[0]} failed: ${cause}`);
};

interface BeadJob extends FollowUpChange {
  note: string;
  root: string;
}

interface Bead {
  id: string;
  status: string;
}

interface Context {
  /** This folder remembers each follow-up's bead. */
  memory: string;
  cwd: string;
  signal: AbortSignal;
}

// `bd` refuses a title of over 500 bytes.
const MAX_TITLE_LENGTH = 160;

const labelsOf = (job: BeadJob): string => job.ids.map((id) => `rhachet-hooks:${id}`).join(',');

/** Finds the bead of another clone, or of a `bd create` that was stopped before it answered. */
const searchBead = async (job: BeadJob, context: Context): Promise<Bead | undefined> => {
  const found = await runBd(
    { words: ['list', '--all', '--flat'], flags: { 'label-any': labelsOf(job) } },
    context,
  );
  return (JSON.parse(found) as Bead[] | null)?.[0];
};

const createBead = async (job: BeadJob, context: Context): Promise<Bead> => {
  const title = clip(job.title.replace(/\s+/g, ' '), MAX_TITLE_LENGTH);
  const description = title === job.title ? job.note : `${job.title}\n\n${job.note}`;
  const flags = { title, type: 'task', description, labels: labelsOf(job) };
  const id = parseJsonLine(await runBd({ words: ['create'], flags }, context))?.id;
  if (typeof id !== 'string') throw new Error('bd create did not name the new bead');
  return { id, status: 'open' };
};

const changeBead = async (bead: Bead, job: BeadJob, context: Context): Promise<Bead> => {
  const isClosed = bead.status === 'closed';
  if (job.action === 'left') {
    // A bead that someone has claimed keeps its status.
    const flags = { 'append-notes': job.note, status: isClosed ? 'open' : undefined };
    await runBd({ words: ['update', bead.id], flags }, context);
  } else if (!isClosed) await runBd({ words: ['close', bead.id], flags: { reason: job.note } }, context);
  return { id: bead.id, status: job.action === 'left' ? 'open' : 'closed' };
};

/** Creates, updates or closes the one bead of a follow-up. */
const mirrorToBead = async (job: BeadJob, context: Context): Promise<void> => {
  const files = job.ids.map((id) => join(context.memory, `${encodeURIComponent(id)}.json`));
  const [remembered] = files.flatMap((file) => readJsonLines<Bead>(file));
  // Most completed steps never had a bead, and are not worth a search each.
  const known = remembered ?? (job.action === 'completed' ? undefined : await searchBead(job, context));
  if (!known && job.action !== 'left') return;
  try {
    const bead = await (known ? changeBead(known, job, context) : createBead(job, context));
    for (const file of files) writePrivateFile(file, JSON.stringify(bead));
  } catch (error) {
    // The bead may have been deleted, so the next try searches.
    if (job.action !== 'completed') files.forEach(removeFile);
    throw error;
  }
};

// After so many failures bd itself is broken, and trying the other jobs would only delay the agent.
const MAX_FAILURES = 5;

const describeStep = (step: AgentRunContext): string =>
  [
    `${step.runType} step by ${step.agentRole}, ${step.stepStatus} at ${step.timestamp}`,
    `run ${step.runId}, step ${step.stepId}`,
    step.outputSummary ?? '',
  ]
    .join('\n')
    .trim();

export const sendToBeads = async (input: {
  root: string;
  step: AgentRunContext;
  signal: AbortSignal;
}): Promise<void> => {
  const { root, step, signal } = input;
  const folder = makeAuditFolder(root, 'outbox-beads');
  const memory = makeAuditFolder(root, 'beads');
  const jobs = listFollowUpChanges(step).map(
    (change): BeadJob => ({ ...change, note: describeStep(step), root }),
  );

  // A failed job postpones only the later jobs about its own bead, which keeps their order.
  const deliver = async (): Promise<void> => {
    const errors: unknown[] = [];
    const postponed = new Set<string>();
    for (const { file, job } of readJobs<BeadJob>(folder)) {
      if (job.ids.some((id) => postponed.has(id))) continue;
      try {
        await mirrorToBead(job, { memory, cwd: existsSync(job.root) ? job.root : root, signal });
        removeFile(file);
      } catch (error) {
        for (const id of job.ids) postponed.add(id);
        if (errors.push(error) === MAX_FAILURES) break;
      }
    }
    if (errors.length > 0) throw errors[0];
  };
  await sendThroughOutbox({ folder, jobs, signal, deliver });
};
