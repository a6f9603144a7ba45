import { InputError } from '../domain/errors';
import type { Plan } from '../domain/Plan';
import { notice } from '../domain/Problem';
import { dropIgnored } from '../git/dropIgnored';
import type { GitSnapshot } from '../git/openGitSnapshot';
import { ownCommand } from '../support/launcher';

const describeFix = (): string => `take it out of .gitignore, run \`${ownCommand()} sync\`, and commit it`;

/** An ignored config is each developer's own, and pre-commit keeps it current. */
export const leaveOutIgnored = async (input: {
  snapshot: GitSnapshot;
  plan: Plan;
  /** It is true where the commit holds a config or the lock file. */
  hasConfigs: boolean;
}): Promise<Plan> => {
  const { plan, ignored } = await dropIgnored(input);
  if (ignored[0] && !input.hasConfigs && plan.findings.length === 0)
    throw new InputError('git ignores it, so the commit has no config to check', {
      file: ignored[0],
      fix: describeFix(),
    });
  const message = `git ignores it, so it is not checked, and a new clone lacks its hooks. To share them, ${describeFix()}.`;
  const notices = ignored.map((file) => notice('config-ignored', message, { file }));
  return { ...plan, notices: [...plan.notices, ...notices] };
};
