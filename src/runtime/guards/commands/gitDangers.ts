import type { Danger } from './Danger';

export const DISCARDS: Danger = {
  does: "discards uncommitted changes, which may be the user's and which git cannot bring back",
  instead: 'Restore the files that you changed by name, or set everything aside with `git stash push`',
};
export const CLEANS: Danger = {
  does: 'deletes untracked files, which git cannot bring back',
  instead: 'List them with `git clean -n` and delete yours by name, or use `git stash push -u`',
};
export const OVERWRITES_REMOTE: Danger = {
  does: "overwrites or deletes history on the remote, which may hold other people's commits",
  instead: 'Push a branch of your own, with `--force-with-lease` if it was rebased',
};
export const DROPS_STASH: Danger = {
  does: 'throws away stashed work',
  instead: 'Leave the stash, or use `git stash pop`, which drops it once it is applied',
};
export const DROPS_BRANCH: Danger = {
  does: 'deletes a branch even if its commits are merged nowhere',
  instead: 'Use `git branch -d`, which refuses to lose commits',
};
export const ERASES_HISTORY: Danger = {
  does: 'rewrites history for good, or erases what git keeps for recovering lost commits',
  instead: 'Do it in a fresh clone, or leave the clean-up to a plain `git gc`',
};
