import { describeSlot } from '../domain/events';
import type { BrokenFinding, Health, Notice } from '../domain/Plan';
import { countOf } from '../support/text';
import { matchesWildcard } from '../support/wildcard';
import { type Examination, examineHooks, type HealthInput } from './examineHooks';
import type { ConfigIssue, Hook, Issue } from './Hook';
import { runsIn, workOf } from './judgeOverlap';

/** Claude Code's hand-written hooks that a bound agent lacks */
const noticeUnshared = ({ hooks, bound }: Examination): Notice[] => {
  const claudes = hooks.filter(
    ({ agent, origin, command, author }) =>
      agent.runsCommandsItself && origin === 'hand-written' && command && !author,
  );
  if (claudes.length === 0) return [];
  return bound.flatMap((agent): Notice[] => {
    const done = new Set(hooks.filter((hook) => runsIn(hook, agent, bound)).map(workOf));
    const lacking = claudes.filter(
      (hook) => Object.hasOwn(agent.nativeEvents, hook.event) && !done.has(workOf(hook)),
    );
    const [first] = lacking;
    if (!first) return [];
    const message = `${agent.name} lacks ${countOf(lacking.length, 'hand-written hook')} of Claude Code. \`rhachet-hooks import\` moves such hooks into a role, which every bound agent runs.`;
    return [{ kind: 'unshared', message, file: first.file, line: first.line() }];
  });
};

/** what an examination means for a report; `allowBroken` matches a hook's command, or the path of a whole file */
export const toHealth = (examination: Examination, allowBroken: string[]): Health => {
  const broken: BrokenFinding[] = [];
  const notices: Notice[] = [];
  const add = ({ isCertain, problem, fix }: Issue, at: Hook | ConfigIssue): void => {
    const hook = 'origin' in at ? at : null;
    const { file } = at;
    if (allowBroken.some((pattern) => matchesWildcard(pattern, hook?.name ?? file))) return;
    const line = at.line();
    if (isCertain)
      broken.push({
        kind: 'broken',
        author: hook?.author ?? null,
        file,
        line,
        event: hook && describeSlot(hook),
        command: hook?.name ?? null,
        problem,
        fix,
      });
    else notices.push({ kind: 'suspect', message: `${problem}. To fix it: ${fix}.`, file, line });
  };
  for (const issue of examination.configIssues) add(issue, issue);
  for (const hook of examination.hooks) {
    // what may be wrong with a hook can wait until it runs at all
    const sure = hook.issues.filter(({ isCertain }) => isCertain);
    const byProblem = new Map((sure.length > 0 ? sure : hook.issues).map((each) => [each.problem, each]));
    for (const issue of byProblem.values()) add(issue, hook);
  }
  const handWritten = examination.hooks.filter(({ origin }) => origin === 'hand-written').length;
  return { broken, notices: [...notices, ...noticeUnshared(examination)], handWritten };
};

/** `scripts` are the paths that the verdict rests on, beside those that the snapshot was asked for */
export const judgeHealth = async (input: HealthInput): Promise<{ health: Health; scripts: string[] }> => {
  const examination = await examineHooks(input);
  return { health: toHealth(examination, input.allowBroken), scripts: [...examination.scripts.keys()] };
};
