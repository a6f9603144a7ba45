import { registry } from '../adapters/registry';
import { judgeDanger } from '../builtins/guard/commands/judgeDanger';
import { secretKindOf } from '../builtins/guard/sensitive/kinds';
import { isInputError } from '../domain/errors';
import { RUNTIME_FOLDER } from '../domain/Lock';
import type { NotCompared, Review, RuntimeChange } from '../domain/Review';
import type { Snapshot } from '../domain/Snapshot';
import { planSync } from '../hooks-sync/planSync';
import { RELEASED_DIGESTS } from '../hooks-sync/planWithRuntime';
import { isIntact, partsFor, readerOf, runningBuild } from '../hooks-sync/runtimeBuild';
import { toSurvey } from '../hooks-sync/survey';
import { callsRuntime } from '../project/callsRuntime';
import { openFactsCache } from '../project/factsCache';
import type { OpenedLock } from '../project/openLock';
import type { Project } from '../project/Project';
import { readProject } from '../project/readProject';
import { unifiedDiffLines } from '../report/diff';
import { compareReadings, type Freshness } from '../review/compareReadings';
import type { Describers } from '../review/describeCode';

type Readings = { base: Project; head: Project };

// Each is wrapped, so that it loads only where there is a change to describe.
export const DESCRIBERS: Describers = {
  diffLinesOf: (changes) => unifiedDiffLines(changes),
  secretKindOf: (path) => secretKindOf(path),
  dangerOf: (trace) => /[Tt]his command (.*?)\. /.exec(judgeDanger({ trace, allow: [] })?.reason ?? '')?.[1],
};

const lockOf = ({ configs }: Project): Partial<OpenedLock> => {
  try {
    return configs.lock();
  } catch (error) {
    if (isInputError(error)) return {};
    throw error;
  }
};

const runtimeFilesOf = ({ configs: { files } }: Project): string =>
  JSON.stringify(
    files
      .names(RUNTIME_FOLDER)
      ?.toSorted()
      .map((name) => [name, readerOf(files)(name)]),
  );

/** A known release that only gains or loses a part, as when an agent is bound, is no change of its own. */
const compareRuntime = ({ base, head }: Readings): RuntimeChange[] => {
  const [before, { runtime, hooks = {} }] = [lockOf(base).runtime, lockOf(head)];
  const { configs } = head;
  if (!configs.files.names(RUNTIME_FOLDER) || runtimeFilesOf(base) === runtimeFilesOf(head)) return [];
  const parts = partsFor(hooks, registry.list().filter(configs.callsRuntime));
  const isKnownRelease =
    runtime !== undefined &&
    [runningBuild().digest, ...RELEASED_DIGESTS].includes(runtime.digest) &&
    isIntact({ files: configs.files, digest: runtime.digest, parts });
  if (isKnownRelease && before?.digest === runtime?.digest) return [];
  const versions = { before: before?.version ?? null, version: runtime?.version ?? null };
  return [{ kind: 'runtime', file: RUNTIME_FOLDER, ...versions, isKnownRelease }];
};

/** The entries and plugins that call the runtime are not listed as hooks, so any edit of them by hand is named. */
const listEditedCallers = async ({ base, head }: Readings): Promise<NotCompared[]> => {
  const callsOf = async (project: Project): Promise<Map<string, string>> => {
    const texts = (await project.listConfigs()).map(async ({ file, hooks, document }) => {
      const calls = hooks.filter(callsRuntime).map(({ event, matcher, fields }) => [event, matcher, fields]);
      const text = document ? JSON.stringify(calls) : await project.snapshot.read(file).catch(() => '');
      return calls.length > 0 ? [[file, String(text).replaceAll('\r\n', '\n')] as const] : [];
    });
    return new Map((await Promise.all(texts)).flat());
  };
  const [before, after] = await Promise.all([callsOf(base), callsOf(head)]);
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  if (changed.length === 0) return [];

  // Only the running build's wording is known here. Another runtime's is accepted when that runtime arrives.
  const digest = lockOf(head).runtime?.digest;
  const drifted =
    digest === runningBuild().digest
      ? await toSurvey(head)
          .then((survey) => planSync(survey).findings.map(({ file }) => file))
          .catch(() => changed)
      : changed.filter((file) => after.has(file) && digest === lockOf(base).runtime?.digest);
  return changed
    .filter((file) => drifted.includes(file))
    .map((subject) => ({
      subject,
      reason: 'its calls of the runtime have changed, and are not what this rhachet-hooks would write',
    }));
};

/**
 * .what = Tells what one snapshot of a project will run that another did not.
 * .why = Both are read as `sync` left them, so a review runs none of the code that it is about.
 */
export const reviewHooks = async (
  input: Freshness & {
    base: Snapshot;
    head: Snapshot;
    baseName: string;
    /** The facts of the hooks' code are kept for the next run, which a job in CI does not have. */
    keepsFacts?: boolean;
  },
): Promise<Review> => {
  const read = (snapshot: Snapshot): Promise<Project> => readProject({ snapshot, isSyncedOnly: true });
  const [base, head] = await Promise.all([read(input.base), read(input.head)]);
  if (head.error) throw head.error;
  const cache = openFactsCache(input.keepsFacts ? { root: head.root, name: 'review-facts' } : undefined);
  const [review, edited] = await Promise.all([
    compareReadings({ base, head, isHeadSynced: input.isHeadSynced, cache }, DESCRIBERS),
    listEditedCallers({ base, head }),
  ]);
  cache.save();
  return {
    base: input.baseName,
    ...review,
    changes: [...compareRuntime({ base, head }), ...review.changes],
    notCompared: [...review.notCompared, ...edited],
  };
};
