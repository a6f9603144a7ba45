import { copyFolderOf } from '../domain/RoleCopy';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { judgeHealth } from '../health/judgeHealth';
import { reviewHooks } from '../library/reviewHooks';
import { openFactsCache } from '../project/factsCache';
import { readProject } from '../project/readProject';
import { renderReview } from '../report/terminal/renderReview';
import { stageRunBits } from '../setup/copies/planCopy';
import { applySetup, type SetupPart } from '../setup/SetupPart';
import { choosePaint } from '../support/paint';
import { print } from '../support/print';
import { asPrintableLines } from '../support/text';

/** Prints what will run, writes the plan of an `add` or an `update`, and says which of the copied hooks may not work. */
export const applyCopies = async (input: {
  snapshot: Snapshot;
  parts: SetupPart[];
  isDryRun?: boolean;
  isFull?: boolean;
}): Promise<void> => {
  const { snapshot, parts, isDryRun, isFull } = input;
  const { root } = snapshot;
  const changes = parts.flatMap((part) => part.changes ?? []);
  const head = withChanges(snapshot, changes);
  const review = await reviewHooks({
    base: snapshot,
    head,
    baseName: 'the project as it was',
    isHeadSynced: true,
    keepsFacts: true,
  });
  print(`${renderReview(review, { paint: choosePaint(), isFull })}\n`);
  print(await applySetup({ root, parts, isDryRun }));
  if (isDryRun) return;

  const isStaged = await stageRunBits({ root, changes });
  const folders = new Set(changes.map(({ path }) => copyFolderOf(path)));
  const project = await readProject({ snapshot });
  const authors = project.roles.flatMap((role) => (role.root && folders.has(role.root) ? role.author : []));
  const { broken, notices } = await judgeHealth(project, openFactsCache({ root, name: 'facts' }));
  const doubts = [...broken, ...notices.filter(({ kind }) => kind === 'suspect')].filter(
    ({ author }) => author !== null && authors.includes(author),
  );
  const lines = [
    ...(isStaged ? ['staged the scripts, because git here takes their run bits only from its index'] : []),
    ...doubts.map(({ kind, event, command, message }) => `${kind}: \`${command}\` at ${event}: ${message}`),
    ...(doubts.length > 0
      ? ['To accept such a hook, list its command under "allowBroken", or under "disable" to turn it off.']
      : []),
  ];
  if (lines.length > 0) print(asPrintableLines([...new Set(lines)]));
};
