import { nativeNameOf, needsRuntime } from '../domain/AgentWire';
import { describeSlot } from '../domain/events';
import type { Health } from '../domain/Plan';
import { isCertain, notice, type Problem } from '../domain/Problem';
import { countOf } from '../support/text';
import { matchesWildcard } from '../support/wildcard';
import { type Examination, examineHooks, type HealthInput } from './examineHooks';
import type { Hook } from './Hook';
import { runsIn, workOf } from './judgeOverlap';

/** Claude Code's hand-written hooks that a bound agent lacks */
const noticeUnshared = ({ hooks, bound }: Examination): Problem[] => {
  const claudes = hooks.filter(
    ({ agent, origin, command, author }) =>
      !needsRuntime(agent) && origin === 'hand-written' && command && !author,
  );
  if (claudes.length === 0) return [];
  return bound.flatMap((agent): Problem[] => {
    const done = new Set(hooks.filter((hook) => runsIn(hook, agent, bound)).map(workOf));
    const lacking = claudes.filter(
      (hook) => nativeNameOf(agent, hook.event as never) !== undefined && !done.has(workOf(hook)),
    );
    const [first] = lacking;
    if (!first) return [];
    const message = `${agent.name} lacks ${countOf(lacking.length, 'hand-written hook')} of Claude Code. \`rhachet-hooks import\` moves such hooks into a role, which every bound agent runs.`;
    return [notice('hooks-unshared', message, { file: first.file, line: first.line() })];
  });
};

/** What may be wrong with a hook can wait until the hook runs at all. */
const problemsOf = (hook: Hook): Problem[] => {
  const sure = hook.issues.filter(isCertain);
  const byMessage = new Map((sure.length > 0 ? sure : hook.issues).map((each) => [each.message, each]));
  const place = {
    file: hook.file,
    line: hook.line(),
    author: hook.author,
    event: describeSlot(hook),
    command: hook.name,
  };
  return Array.from(byMessage.values(), (problem) => ({ ...problem, ...place }));
};

/** what an examination means for a report; `allowBroken` matches a hook's command, or the path of a whole file */
export const toHealth = (examination: Examination, allowBroken: string[]): Health => {
  const isAccepted = (name: string): boolean => allowBroken.some((pattern) => matchesWildcard(pattern, name));
  const problems: Problem[] = [
    ...examination.configIssues.flatMap(({ agent, stops, ...problem }) =>
      isAccepted(problem.file) ? [] : problem,
    ),
    ...examination.hooks.flatMap((hook) =>
      hook.issues.length === 0 || isAccepted(hook.name) ? [] : problemsOf(hook),
    ),
  ];
  const handWritten = examination.hooks.filter(({ origin }) => origin === 'hand-written').length;
  const suspects = problems.filter((problem) => !isCertain(problem));
  return {
    broken: problems.filter(isCertain),
    notices: [...suspects, ...noticeUnshared(examination)],
    handWritten,
  };
};

/** `scripts` are the paths that the verdict rests on, beside those that the snapshot was asked for */
export const judgeHealth = async (input: HealthInput): Promise<{ health: Health; scripts: string[] }> => {
  const examination = await examineHooks(input);
  return { health: toHealth(examination, input.allowBroken), scripts: [...examination.scripts.keys()] };
};
