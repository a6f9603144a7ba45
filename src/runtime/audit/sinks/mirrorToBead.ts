import { join } from 'node:path';
import type { FollowUpChange } from '../step/listFollowUpChanges';
import { clip } from '../step/summarize';
import { parseJsonLine, readJsonLines } from '../store/jsonLines';
import { removeFile, writePrivateFile } from '../store/privateFiles';
import { runBd } from './runBd';

export interface BeadJob extends FollowUpChange {
  note: string;
  root: string;
}

interface Bead {
  id: string;
  status: string;
}

interface Context {
  /** the folder that remembers each follow-up's bead */
  memory: string;
  cwd: string;
  signal: AbortSignal;
}

// bd refuses a title of over 500 bytes
const MAX_TITLE_LENGTH = 160;

const labelsOf = (job: BeadJob): string => job.ids.map((id) => `rhachet-hooks:${id}`).join(',');

/** finds the bead of another clone, or of a `bd create` that was stopped before it answered */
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
    // a bead that someone has claimed keeps its status
    const flags = { 'append-notes': job.note, status: isClosed ? 'open' : undefined };
    await runBd({ words: ['update', bead.id], flags }, context);
  } else if (!isClosed) await runBd({ words: ['close', bead.id], flags: { reason: job.note } }, context);
  return { id: bead.id, status: job.action === 'left' ? 'open' : 'closed' };
};

/** creates, updates or closes the one bead of a follow-up */
export const mirrorToBead = async (job: BeadJob, context: Context): Promise<void> => {
  const files = job.ids.map((id) => join(context.memory, `${encodeURIComponent(id)}.json`));
  const [remembered] = files.flatMap((file) => readJsonLines<Bead>(file));
  // most completed steps never had a bead, and are not worth a search each
  const known = remembered ?? (job.action === 'completed' ? undefined : await searchBead(job, context));
  if (!known && job.action !== 'left') return;
  try {
    const bead = await (known ? changeBead(known, job, context) : createBead(job, context));
    for (const file of files) writePrivateFile(file, JSON.stringify(bead));
  } catch (error) {
    // the bead may have been deleted, so the next try searches
    if (job.action !== 'completed') files.forEach(removeFile);
    throw error;
  }
};
