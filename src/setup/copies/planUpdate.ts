import { InputError } from '../../domain/errors';
import { notice, type Problem } from '../../domain/Problem';
import {
  type CopyVersion,
  describeVersion,
  listBoundCopies,
  type Origin,
  type Update,
} from '../../domain/RoleCopy';
import type { SyncOptions } from '../../domain/Settings';
import { type FileChange, type Snapshot, withChanges } from '../../domain/Snapshot';
import { isOlderVersion } from '../../domain/values';
import { blobIdOf } from '../../git/blobIds';
import { openSourceRepository } from '../../git/openSourceRepository';
import { planSync } from '../../hooks-sync/planSync';
import { runningBuild } from '../../hooks-sync/runtimeBuild';
import { type Survey, surveyProject } from '../../hooks-sync/survey';
import { chooseNextVersion, type NextVersion } from '../../roles/copies/chooseVersion';
import { fetchFolder, listFolder } from '../../roles/copies/fetchFolder';
import { parseSource } from '../../roles/copies/parseSource';
import { describeEdits, type RoleCopy, readCopy } from '../../roles/copies/readCopy';
import { ownCommand } from '../../support/launcher';
import { suggest } from '../../support/suggest';
import { quoteForTerminal } from '../../support/text';
import { isOurFile, layOutCopy, planCopy, previewRoles } from './planCopy';

export interface UpdatePlan extends Update {
  /** These are the copies' files, and then what `sync` would write for them. It is empty where nothing is newer. */
  changes: FileChange[];
  /** Each of these keeps a copy where it is until a person acts. */
  held: Problem[];
  /** This is the project with the new copies, from which the sync was planned. */
  survey: Survey;
  /** These are the copies that were looked at, as they were before. */
  origins: (Origin & { name: string })[];
}

type Step = Partial<Pick<UpdatePlan, 'changes' | 'updates' | 'held' | 'notices'>>;

const noticeTags = ({ folder, name, origin }: RoleCopy, { next, movedTo, newerMajor }: NextVersion): Step => {
  const { source, ref, commit } = origin;
  const notices: Problem[] = [];
  if (newerMajor)
    notices.push(
      notice(
        'copy-behind',
        `${name} has ${newerMajor}, a newer major version, which \`update --latest\` takes`,
      ),
    );
  if (movedTo === undefined) return { notices };
  const now = movedTo ? `now names ${movedTo.slice(0, 7)}` : 'is gone';
  const again = `\`${ownCommand()} add ${quoteForTerminal(`${source}#${ref}`)} --as ${name}\``;
  const advice = movedTo && !next ? `. If you trust that change, take it with ${again}.` : '';
  const message = `the tag ${ref} of ${source} named ${commit.slice(0, 7)} when ${folder} was copied, and ${now}${advice}`;
  const moved = notice('tag-moved', message);
  return next ? { notices: [moved, ...notices] } : { held: [moved], notices };
};

const planStep = async (snapshot: Snapshot, copy: RoleCopy, isLatest?: boolean): Promise<Step> => {
  const { name, origin } = copy;
  if (origin.pinnedTo === 'commit') return {};
  const source = parseSource(origin.source);
  const repository = openSourceRepository({ url: source.url, name: source.repository });
  try {
    const choice = chooseNextVersion({ source, pin: origin, refs: await repository.listRefs(), isLatest });
    const { next: pin } = choice;
    const { held = [], notices } = noticeTags(copy, choice);
    if (!pin) return { held, notices };

    const { folder } = source;
    const entries = await listFolder({ repository, source: { ...source, ref: pin.ref }, commit: pin.commit });
    const files = layOutCopy({ source, pin, ...(await fetchFolder({ repository, source, entries })) });
    const log = await repository.listSubjects({ from: origin.commit, to: pin.commit, folder });
    // A branch moves with every commit to its repository, and most of those leave this folder alone.
    // The log leaves out merges, which can change a file too, so the contents are compared as well.
    const isSame = Object.entries(origin.files).every(([path, id]) => {
      const file = files.get(path);
      return file && blobIdOf(file.bytes) === id;
    });
    if (pin.pinnedTo === 'branch' && isSame && log.subjects.length === 0 && !log.isCut) return {};

    const hold = (code: 'copy-edited' | 'copy-behind', why: string): Step => ({
      held: [
        notice(code, `${name} stays at ${describeVersion(origin)}, short of ${describeVersion(pin)}: ${why}`),
      ],
      notices,
    });
    if (copy.edited.length > 0)
      return hold('copy-edited', `${describeEdits(copy)}. Undo the edits to update it.`);
    const roles = await previewRoles({ root: snapshot.root, name, files });
    if (!roles.some(({ hooks }) => hooks.length > 0))
      return hold(
        'copy-behind',
        'that version has no hooks. To go without them, take the role out of the settings.',
      );

    const [from, to] = [origin, pin].map(({ ref, commit }) => ({ ref, commit })) as [
      CopyVersion,
      CopyVersion,
    ];
    const changes = await planCopy({ snapshot, name, files, old: copy });
    const changed = changes
      .flatMap(({ path, before, after }) => (before === after ? [] : path.slice(copy.folder.length + 1)))
      .filter((path) => !isOurFile(path));
    return { changes, updates: [{ name, source: origin.source, from, to, files: changed, ...log }], notices };
  } finally {
    repository.remove();
  }
};

const chooseCopies = async ({ snapshot, roles }: Survey, names: string[]): Promise<RoleCopy[]> => {
  const bound = listBoundCopies(roles);
  const copies = (await Promise.all(bound.map((name) => readCopy({ snapshot, name })))).filter(
    (copy) => copy !== null,
  );
  const known = copies.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(`no copied role is named "${unknown}"${suggest({ word: unknown, known })}`, {
      fix:
        known.length > 0
          ? `name one of ${known.join(', ')}`
          : `copy one with \`${ownCommand()} add <source>\``,
    });
  return copies.filter(({ name }) => names.length === 0 || names.includes(name));
};

/** An older command must not take a runtime back. */
const chooseRuntime = ({ otherRuntime, configs }: Survey): UpdatePlan['runtime'] => {
  if (!otherRuntime || otherRuntime.isPinned) return undefined;
  const [from = '0', to] = [configs.lock().runtime?.version, runningBuild().manifest.version];
  return isOlderVersion(to, from) ? undefined : { from, to };
};

/** Plans all that `update` would write. It reaches each source through git, and writes nothing to the project. */
export const planUpdate = async (input: {
  snapshot: Snapshot;
  options?: SyncOptions;
  /** Without any, every bound copy is updated. */
  names?: string[];
  /** A version tag may move to another major version. */
  isLatest?: boolean;
}): Promise<UpdatePlan> => {
  const { snapshot, options } = input;
  const before = await surveyProject({ snapshot, options });
  const copies = await chooseCopies(before, input.names ?? []);
  const steps = await Promise.all(copies.map((copy) => planStep(snapshot, copy, input.isLatest)));
  const copied = steps.flatMap(({ changes = [] }) => changes);
  const runtime = chooseRuntime(before);

  const after =
    copied.length > 0 ? await surveyProject({ snapshot: withChanges(snapshot, copied), options }) : before;
  const survey = runtime ? { ...after, otherRuntime: undefined } : after;
  const synced = copied.length > 0 || runtime ? planSync(survey) : undefined;
  return {
    changes: [...copied, ...(synced?.changes ?? [])],
    updates: steps.flatMap(({ updates = [] }) => updates),
    runtime,
    held: steps.flatMap(({ held = [] }) => held),
    notices: [...steps.flatMap(({ notices = [] }) => notices), ...(synced?.notices ?? [])],
    survey,
    origins: copies.map(({ name, origin }) => ({ ...origin, name })),
  };
};
