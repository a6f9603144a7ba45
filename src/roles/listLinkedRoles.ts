import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const namesIn = (folder: string, prefix: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []))
    : [];

/** rhachet's links, as `repo/role`; git ignores them, so they always come from the folder */
export const listLinkedRoles = ({ root }: { root: string }): string[] =>
  namesIn(join(root, '.agent'), 'repo=').flatMap((repo) =>
    namesIn(join(root, '.agent', `repo=${repo}`), 'role=').map((role) => `${repo}/${role}`),
  );
