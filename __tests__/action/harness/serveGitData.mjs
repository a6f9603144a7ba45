// A stand-in for the API that makes commits and moves branches, on the server's real repository.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';

const SIGNATURE = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n stand-in\n -----END PGP SIGNATURE-----';

const git = (hub, args, input) =>
  execFileSync('git', args, {
    env: { PATH: process.env.PATH, GIT_DIR: hub.gitDir, GIT_INDEX_FILE: join(hub.gitDir, 'api-index') },
    input,
    stdio: 'pipe',
    encoding: 'utf8',
  }).trim();

export const createBlob = ({ content, encoding }, hub) => ({
  sha: git(hub, ['hash-object', '-w', '--stdin'], Buffer.from(content, encoding)),
});

export const createTree = ({ base_tree, tree }, hub) => {
  rmSync(join(hub.gitDir, 'api-index'), { force: true });
  if (base_tree) git(hub, ['read-tree', base_tree]);
  const entries = tree.map(({ path, mode, sha, content }) =>
    sha === null
      ? `0 ${'0'.repeat(40)}\t${path}\0`
      : `${mode} ${sha ?? createBlob({ content }, hub).sha}\t${path}\0`,
  );
  git(hub, ['update-index', '-z', '--index-info'], entries.join(''));
  return { sha: git(hub, ['write-tree']) };
};

/** GitHub signs for a bot's token, where the request names no author, committer or signature */
export const createCommit = ({ message, tree, parents, ...custom }, hub) => {
  const verified = hub.user.type === 'Bot' && Object.keys(custom).length === 0;
  const author = { name: hub.user.login, email: `1+${hub.user.login}@users.noreply.example.test` };
  const time = `${Math.floor(Date.now() / 1000)} +0000`;
  const headers = [
    `tree ${tree}`,
    ...parents.map((parent) => `parent ${parent}`),
    `author ${author.name} <${author.email}> ${time}`,
    `committer GitHub <noreply@example.test> ${time}`,
    ...(verified ? [SIGNATURE] : []),
  ];
  const sha = git(
    hub,
    ['hash-object', '-w', '-t', 'commit', '--stdin'],
    `${headers.join('\n')}\n\n${message}`,
  );
  return { sha, author, verification: { verified } };
};

const REPOSITORY_ID = 'R_1';

const updateRefs = ({ repositoryId, refUpdates: [{ name, beforeOid, afterOid, force }] }, hub) => {
  try {
    if (repositoryId !== REPOSITORY_ID || hub.permissions.contents !== 'write') throw new Error();
    if (!force) git(hub, ['merge-base', '--is-ancestor', name, afterOid]);
    git(hub, ['update-ref', name, afterOid, ...(beforeOid ? [beforeOid] : [])]);
    return { data: { updateRefs: { clientMutationId: null } } };
  } catch {
    return { data: { updateRefs: null }, errors: [{ message: 'The ref could not be updated.' }] };
  }
};

export const answerGraphql = ({ query, variables }, hub) => {
  if (query.includes('updateRefs(')) return updateRefs(variables.input, hub);
  const isProtected = hub.signatureRules[variables.ref?.replace('refs/heads/', '')] === 'protection';
  const refUpdateRule = isProtected ? { requiresSignatures: true } : null;
  return { data: { repository: { id: REPOSITORY_ID, ref: { refUpdateRule } } } };
};
