import { InputError } from '../../domain/errors';
import type { BranchMove, CommitFile, RemoteCommit } from '../../git/publish/Remote';
import { type Api, asRefusal, statusOf } from './Api';

export interface SignInput {
  parent: RemoteCommit;
  files: CommitFile[];
  /** Git made this tree from the same files. */
  tree: string;
  message: string;
}

export interface SignedCommit {
  sha: string;
  authorEmail: string;
}

const PROTECTION = `query ($owner: String!, $repo: String!, $ref: String!) {
  repository(owner: $owner, name: $repo) { ref(qualifiedName: $ref) { refUpdateRule { requiresSignatures } } }
}`;
const REPOSITORY_ID =
  'query ($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { id } }';
const UPDATE_REFS = 'mutation ($input: UpdateRefsInput!) { updateRefs(input: $input) { clientMutationId } }';
const NO_COMMIT = '0'.repeat(40);

/**
 * REST shows rulesets to any token, but branch protection only to an admin. A server that shows neither is
 * taken to have no rule.
 */
export const requiresSignatures = async (branch: string, { octokit, repo }: Api): Promise<boolean> => {
  type Protection = { repository: { ref: { refUpdateRule: { requiresSignatures: boolean } | null } | null } };
  const answers = await Promise.allSettled([
    octokit
      .paginate(octokit.rest.repos.getBranchRules, { ...repo, branch, per_page: 100 })
      .then((rules) => rules.some(({ type }) => type === 'required_signatures')),
    octokit
      .graphql<Protection>(PROTECTION, { ...repo, ref: `refs/heads/${branch}` })
      .then(({ repository }) => repository.ref?.refUpdateRule?.requiresSignatures),
  ]);
  return answers.some((answer) => answer.status === 'fulfilled' && answer.value);
};

/**
 * Makes a commit that is on no branch yet, or gives null where the server cannot sign one. GitHub signs a
 * commit that names no author or committer. GraphQL's `createCommitOnBranch` would drop the file modes.
 */
export const createSignedCommit = async (input: SignInput, api: Api): Promise<SignedCommit | null> => {
  const { parent, message } = input;
  const { octokit, repo } = api;
  const entryOf = async ({ path, mode, text, encoding }: CommitFile) => {
    const entry = { path, mode: mode as '100644' | '100755', type: 'blob' as const };
    if (text === null) return { ...entry, sha: null };
    if (!encoding) return { ...entry, content: text };
    // A tree takes only text as content, so a binary file is stored first.
    const { data: blob } = await octokit.rest.git.createBlob({ ...repo, content: text, encoding });
    return { ...entry, sha: blob.sha };
  };
  try {
    const entries = await Promise.all(input.files.map(entryOf));
    const { data: tree } = await octokit.rest.git.createTree({
      ...repo,
      base_tree: parent.tree,
      tree: entries,
    });
    if (tree.sha !== input.tree)
      throw new InputError('the API stored other files than were sent, so no signed commit was made');
    const { data } = await octokit.rest.git.createCommit({
      ...repo,
      message,
      tree: tree.sha,
      parents: [parent.sha],
    });
    return data.verification.verified ? { sha: data.sha, authorEmail: data.author.email } : null;
  } catch (error) {
    if ([404, 405].includes(statusOf(error))) return null;
    throw asRefusal({ error, aim: 'make a signed commit', permission: 'contents' }, api);
  }
};

/** This uses GraphQL, because only it can move a ref on the condition that nobody else has moved it. */
export const moveBranch = async ({ branch, from, to }: BranchMove, { octokit, repo }: Api): Promise<void> => {
  const { repository } = await octokit.graphql<{ repository: { id: string } }>(REPOSITORY_ID, repo);
  const update = {
    name: `refs/heads/${branch}`,
    beforeOid: from ?? NO_COMMIT,
    afterOid: to ?? NO_COMMIT,
    force: true,
  };
  await octokit.graphql(UPDATE_REFS, { input: { repositoryId: repository.id, refUpdates: [update] } });
};
