import { posix, resolve } from 'node:path';
import { authorOfRoleFile, CONFIG_AUTHOR } from '../domain/author';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { InputError, type Location } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { posixRelative } from '../support/paths';
import { CONFIG_FILES } from './code/loadConfig';
import { expandRoleRoot, spellingsOfCheckout } from './expandRoleRoot';
import { loadDeclarations } from './load/loadDeclarations';
import type { RoleName } from './namedRoles';
import type { ParsedRole } from './parseRole';
import { parseDeclaringJson } from './readManifest';

interface Loaded {
  role: ParsedRole;
  loadedFrom: string[];
  invalidAt?: Location;
}

interface CodeFile {
  root: string;
  path: string;
}

const loadCode = async (kind: 'role file' | 'config', { root, path }: CodeFile): Promise<Loaded> => {
  const target = resolve(root, path);
  const answer = await loadDeclarations({ request: { kind, target, root, from: root }, realPath: target });
  if ('files' in answer)
    return { role: answer.declarations.roles[0] as ParsedRole, loadedFrom: answer.files };
  throw new InputError(`it failed to load: ${answer.error.split('\n')[0]}`, {
    file: answer.file ? posixRelative(root, resolve(root, answer.file)) : path,
    line: answer.line,
    fix:
      answer.fix ??
      (/MODULE_NOT_FOUND/.test(answer.code ?? '') ? 'install what it imports' : 'correct the file'),
  });
};

const loadJson = async (input: { path: string; text: string }): Promise<Loaded> => {
  const document = parseDeclaringJson({ file: input.path, text: input.text });
  const role = (await import('./parseRole')).parseRole(document.value);
  return { role, loadedFrom: [], invalidAt: role.invalid && { line: document.lineOf(role.invalid.path) } };
};

/** A JSON role file comes from the snapshot, and one with code from the folder. */
export const loadFileRole = async (input: { snapshot: Snapshot; named: RoleName }): Promise<DeclaredRole> => {
  const { snapshot, named } = input;
  const { root } = snapshot;
  const path = posixRelative(root, resolve(root, named.name.replaceAll('\\', '/')));
  const text = await snapshot.read(path);
  if (text === null)
    throw new InputError(
      `the role ${/\.(json|[cm]?[jt]s)$/.test(path) ? 'file' : 'folder'} ${named.name} does not exist`,
      {
        ...named.locate(),
        fix: 'correct the path, which starts at the project root, or add the file to git',
      },
    );

  const { role, loadedFrom, invalidAt } = await (path.endsWith('.json')
    ? loadJson({ path, text })
    : loadCode('role file', { root, path }));
  const { slug, hooks, warnings, invalid } = role;
  if (invalid)
    throw new InputError(`${slug && `role "${slug}": `}${invalid.message}`, {
      file: path,
      ...invalidAt,
      fix: 'correct the declaration',
    });
  const folder = posix.dirname(path);
  // A full path in a JSON file is the same for everyone, so only code can have made one up from this checkout.
  const others = path.endsWith('.json') ? [] : spellingsOfCheckout(root);
  return {
    author: authorOfRoleFile(slug),
    slug,
    source: { kind: 'file', path },
    root: folder,
    hooks: expandRoleRoot({ hooks, folder, others }),
    warnings,
    loadedFrom,
  };
};

export const findConfigPath = async ({ snapshot }: { snapshot: Snapshot }): Promise<string | undefined> => {
  const texts = await Promise.all(CONFIG_FILES.map((name) => snapshot.read(name)));
  return CONFIG_FILES.find((_name, index) => texts[index] !== null);
};

/** The config file's hooks form a role that need not be named. */
export const loadConfigRole = async ({ root, path }: CodeFile): Promise<DeclaredRole> => {
  const { role, loadedFrom } = await loadCode('config', { root, path });
  return { ...role, author: CONFIG_AUTHOR, source: { kind: 'config', path }, loadedFrom };
};
