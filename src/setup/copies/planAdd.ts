import { posix } from 'node:path';
import type { DeclaredRole } from '../../domain/DeclaredRole';
import { InputError } from '../../domain/errors';
import { CLAUDE_PLUGIN, PLUGIN_HOOKS } from '../../domain/plugin';
import { COPIES_FOLDER, describeVersion, isPlainPath } from '../../domain/RoleCopy';
import { type FileChange, type Snapshot, withChanges } from '../../domain/Snapshot';
import { listIgnored } from '../../git/dropIgnored';
import { openSourceRepository } from '../../git/openSourceRepository';
import { detectAgents } from '../../project/chooseAgents';
import type { Project } from '../../project/Project';
import { readProject } from '../../project/readProject';
import { addLines, GIT_LINES, PRETTIER_LINE } from '../../roles/copies/changeCopy';
import { type Pin, resolveRef } from '../../roles/copies/chooseVersion';
import { fetchFolder, listFolder } from '../../roles/copies/fetchFolder';
import { formatSource, parseSource, type Source } from '../../roles/copies/parseSource';
import { describeEdits, listCopyNames, type RoleCopy, readCopy } from '../../roles/copies/readCopy';
import { isRoleFile } from '../../roles/loadRolesAt';
import { findRepoTop, posixRelative } from '../../support/paths';
import { countOf } from '../../support/text';
import { planSetup } from '../planSetup';
import type { SetupKey } from '../recordSettings';
import type { SetupChange, SetupPart } from '../SetupPart';
import { listOffers, type Offer } from './listOffers';
import { type Files, layOutCopy, planCopy, previewRoles } from './planCopy';

interface Fetched {
  pin: Pin;
  files: Files;
  roles: DeclaredRole[];
  submodules: string[];
}

const isName = (name: string): boolean => /^\w[\w.-]{0,99}$/.test(name) && isPlainPath(name);

const nameOfPlace = ({ repository, folder }: Source): string =>
  posix
    .basename(folder || repository.replace(/(\.git)?\/*$/, ''))
    .replace(/[^\w.-]+/g, '-')
    .replace(/^\W+/, '') || 'role';

const fetchRoles = async (root: string, source: Source): Promise<Fetched | Offer[]> => {
  const repository = openSourceRepository({ url: source.url, name: source.repository });
  try {
    const pin = resolveRef(source, await repository.listRefs());
    const entries = await listFolder({ repository, source, commit: pin.commit });
    const input = { repository, source, entries };
    // A marketplace may be far over the limits, so it is not fetched unless it could be a role too.
    const mayBeRole = [...entries.keys()].some((path) =>
      path.includes('/') ? path === CLAUDE_PLUGIN.manifest || path === PLUGIN_HOOKS : isRoleFile(path),
    );
    const fetched = mayBeRole ? await fetchFolder(input) : null;
    const roles = fetched ? await previewRoles({ root, name: nameOfPlace(source), ...fetched }) : [];
    if (fetched && roles.some(({ hooks }) => hooks.length > 0)) return { ...fetched, pin, roles };

    const offers = await listOffers(input);
    if (offers.some(({ hasHooks, source: other }) => hasHooks !== false && other !== formatSource(source)))
      return offers;
    const leftOut = roles.flatMap((role) => role.leftOut ?? []).join(', ');
    throw new InputError(
      `${formatSource(source)} has no hooks that a role can run${leftOut && `, only ${leftOut}`}`,
      { fix: 'name a folder that has *.role.json files, or a Claude Code plugin with command hooks' },
    );
  } finally {
    repository.remove();
  }
};

/** Adding a source again takes another version of it. Anything else in that folder is someone's, and stays. */
const findReplaced = async (snapshot: Snapshot, name: string, source: Source): Promise<RoleCopy | null> => {
  const old = await readCopy({ snapshot, name });
  const fix = 'give this one another name with --as <name>';
  if (old && old.origin.source !== formatSource({ ...source, ref: null }))
    throw new InputError(`${old.folder} is a copy of ${old.origin.source} already`, { fix });
  if (old && old.edited.length > 0)
    throw new InputError(describeEdits(old), { fix: `undo the edits, or ${fix}` });
  const folder = `${COPIES_FOLDER}/${name}`;
  // A removed copy leaves behind what its hooks wrote, but never its .gitattributes.
  if (!old && (await snapshot.read(`${folder}/.gitattributes`)) !== null)
    throw new InputError(`${folder} exists, and has no record of where it came from`, { fix });
  return old;
};

/** No file inside a folder can overrule a pattern that covers the folder itself, such as `.*` or `lib/`. */
const planIgnoreFiles = async (snapshot: Snapshot, folder: string): Promise<SetupChange[]> => {
  const top = findRepoTop(snapshot.root);
  const paths = top ? [`${posix.join(posixRelative(top, snapshot.root), folder)}/`] : [];
  const isIgnored = top && (await listIgnored({ top, paths })).length > 0;
  const withPurpose = (purpose: string) => (change: FileChange) => ({ ...change, purpose });
  return [
    ...(await addLines(snapshot, '.gitignore', isIgnored ? GIT_LINES : [])).map(
      withPurpose('git keeps the copy'),
    ),
    ...(await addLines(snapshot, PRETTIER_LINE.path, [PRETTIER_LINE.line])).map(
      withPurpose('Prettier leaves the copy alone'),
    ),
  ];
};

/** A first command binds every agent that is here, and Claude Code where none is. */
const chooseFirstAgents = ({ settings, configs }: Project): string[] => {
  if (settings.brains?.length) return [];
  const detected = detectAgents(configs).map(({ id }) => id);
  return detected.length > 0 ? detected : ['claudecode'];
};

/** Plans all that `add` would write. For a source that only leads to roles, it gives those instead. */
export const planAdd = async (input: {
  snapshot: Snapshot;
  source: string;
  name?: string;
  agents?: string[];
  declined: SetupKey[];
  wantsAutofix?: boolean;
}): Promise<{ parts: SetupPart[] } | { offers: Offer[] }> => {
  const { snapshot, declined, wantsAutofix } = input;
  const source = parseSource(input.source);
  if (input.name !== undefined && !isName(input.name))
    throw new InputError(`"${input.name}" cannot name a folder of ${COPIES_FOLDER}`, {
      fix: 'use letters, digits, "-", "_" and "."',
    });
  const project = await readProject({ snapshot, isSyncedOnly: true });
  if (project.error) throw project.error;

  const fetched = await fetchRoles(snapshot.root, source);
  if (Array.isArray(fetched)) return { offers: fetched };
  const { pin, roles, submodules } = fetched;
  const [slug = ''] = roles.length === 1 ? roles.map((role) => role.slug) : [];
  const name = input.name ?? (isName(slug) ? slug : nameOfPlace(source));
  const folder = `${COPIES_FOLDER}/${name}`;
  const old = await findReplaced(snapshot, name, source);
  const purpose = `${formatSource({ ...source, ref: null })} at ${describeVersion(pin)}, ${countOf(fetched.files.size, 'file')}`;
  const copied = await planCopy({ snapshot, name, old, files: layOutCopy({ ...fetched, source }) });
  const changes = [
    ...copied.map((change) => ({ ...change, purpose })),
    ...(await planIgnoreFiles(snapshot, folder)),
  ];

  const isSetUp = project.owners.length > 0;
  const setup = await planSetup({
    snapshot: withChanges(snapshot, changes),
    roles: [`./${folder}`],
    agents: input.agents?.length ? input.agents : isSetUp ? [] : chooseFirstAgents(project),
    declined,
    wantsAutofix,
    onlyBinds: isSetUp,
  });
  const notes = submodules.map((path) => `${folder} lacks ${path}, which is a submodule of the source`);
  const isFirstCopy = (await listCopyNames(snapshot)).length === 0;
  const linters = `exclude ${COPIES_FOLDER}/ from your other linters and formatters, since an edited copy gets no updates`;
  return { parts: [{ changes, notes }, ...setup, { notes: isFirstCopy ? [linters] : [] }] };
};
