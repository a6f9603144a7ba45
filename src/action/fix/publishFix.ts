import { messageOf } from '../../domain/errors';
import { RemoteError, reasonOf } from '../../git/publish/Remote';
import { type Context, type Fix, signedTrailer } from './commits';

export const CANNOT_SIGN =
  "pass the default GITHUB_TOKEN or an app's `token:`, as GitHub signs no commit for a personal one";

interface Input {
  fix: Fix;
  branch: string;
  /** where the branch must still be; null for a new one */
  from: string | null;
  /** the branch holds this very fix already, with no signature */
  isThereUnsigned?: boolean;
}

export interface Published {
  sha: string;
  /** the author's address, where GitHub made the commit */
  signedFor?: string;
}

/** null where the server gives no signature */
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
    // the API has no code for a lost lease, and a call that was retried may have worked the first time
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
 * .what = puts the fix on a branch under a lease: by git, or through the API where it must be signed
 * .why = a rule on the base lets an unsigned push pass and then blocks the merge; one on the branch refuses the push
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
