import type { AgentResult } from '../domain/TestReport';
import { type HookOutcome, verdictOf } from '../runtime/Firing';
import { matchesWildcard } from '../support/wildcard';
import type { Played } from './playCall';
import type { TestCase } from './readCases';

const show = (text: string | null): string =>
  text === null ? 'nothing' : JSON.stringify(text.length > 300 ? `${text.slice(0, 300)}…` : text);

/** A command often ends in a quote, which a pattern such as `*gate.sh` should not have to spell. */
const namesOf = ({ name, args = [], author }: HookOutcome): string[] => [
  name,
  [name, ...args].join(' ').replace(/["']/g, ''),
  author,
];

/** Holds what happened in one agent against what the case expects. */
export const judgeCase = (input: {
  testCase: TestCase;
  played: Played;
  /** The texts of the case's files once the hooks had run. */
  texts: Record<string, string | null>;
}): Omit<AgentResult, 'brain'> => {
  const { expect, by, says, files = {} } = input.testCase;
  const { verdict, decision: got, outcomes, ignored } = input.played;
  const deciding = outcomes.filter(({ block, ask }) => ({ blocked: block, asked: ask, allowed: true })[got]);
  const heard = [
    verdict.block,
    verdict.ask,
    verdict.context,
    ...deciding.map(({ block, ask }) => block ?? ask),
  ];
  const reasons = [
    ...outcomes
      .filter((outcome) => verdictOf(outcome) === 'failed')
      .map(
        ({ name, failure, warning, block }) => failure ?? `the hook \`${name}\` failed: ${warning ?? block}`,
      ),
    ...ignored,
  ];
  const said = show(heard.find(Boolean) ?? null);
  if (got !== expect)
    reasons.push(
      outcomes.length === 0 ? 'no hook matches' : got === 'allowed' ? 'no hook objected' : `it said ${said}`,
    );
  else {
    if (by !== undefined && !deciding.flatMap(namesOf).some((name) => matchesWildcard(by, name)))
      reasons.push(`no hook that decided matches "by": ${show(by)}`);
    if (says !== undefined && !heard.some((text) => matchesWildcard(says, text ?? '')))
      reasons.push(`the model reads ${said}, which does not match "says": ${show(says)}`);
  }
  for (const [file, { after }] of Object.entries(files)) {
    const text = input.texts[file] ?? null;
    if (after !== undefined && text !== after)
      reasons.push(`${file} holds ${show(text)}, not ${show(after)}`);
  }
  const names = [...new Set(deciding.map(({ name }) => name))];
  return { status: reasons.length > 0 ? 'failed' : 'passed', got, by: names, reasons };
};
