import { messageOf } from '../../domain/errors';
import { RemoteError, reasonOf } from '../../git/publish/Remote';
import { type Context, type Fix, signedTrailer } from './commits';

export const CANNOT_SIGN =
  "pass the default GITHUB_TOKEN or an app's `token:`, as GitHub signs no commit for a personal one";

interface Input {
  fix: Fix;
  branch: string;
  /** The branch must still be at this commit. A new branch has null. */
  from: string | null;
  /** The branch holds this very fix already, with no signature. */
  isThereUnsigned?: boolean;
}

export interface Published {
  sha: string;
  /** Where GitHub made the commit, this is the author's address. */
  signedFor?: string;
}

/** Gives null where the server makes no signature. */
const publishSigned = async (
  { fix, branch, from }: Input,
  { run, remote }: Context,
): Promise<Published | null> => {
  const github = (await import('../github/openGitHub')).openGitHub(run);
  const [parent, local] = await Promise.all([remote.readCommit(fix.parent), remote.readCommit(fix.sha)]);
  const message = `${fix.message}${signedTrailer(local)}\n`;
  const signed = await github.createSignedCommit({ parent, files: fix.files, tree: local.tree, message });
  if (!signed) return null;
  try {
    await github.moveBranch({ branch, from, to: signed.sha });
  } catch (error) {
    // The API has no code for a lost lease, and a call that was retried may have worked the first time.
    const tip = (await remote.listTips([branch])).get(branch) ?? null;
    if (tip !== signed.sha) throw new RemoteError(messageOf(error), tip === from ? undefined : 'moved');
  }
  return { sha: signed.sha, signedFor: signed.authorEmail };
};

const push = async (
  { fix, branch, from, isThereUnsigned }: Input,
  { remote }: Context,
): Promise<Published> => {
  if (from && isThereUnsigned) return { sha: from };
  await remote.moveBranch({ branch, from, to: fix.sha });
  return { sha: fix.sha };
};

/**
 * .what = Puts the fix on a branch under a lease, by git or, where it must be signed, through the API.
 * .why = A rule on the base lets an unsigned push pass and then blocks the merge. A rule on the branch refuses the
 *        push.
 */
export const publishFix = async (input: Input, context: Context): Promise<Published> => {
  if (await context.requiresSignatures()) {
    const signed = await publishSigned(input, context);
    if (signed) return signed;
    context.run.warn(
      `a rule on the base requires signed commits, and the fix is not signed; to fix it: ${CANNOT_SIGN}`,
    );
    return push(input, context);
  }
  try {
    return await push(input, context);
  } catch (error) {
    const signed = reasonOf(error) === 'unsigned' && (await publishSigned(input, context));
    if (!signed) throw error;
    return signed;
  }
};
