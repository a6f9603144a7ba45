import type { BaseIssue } from 'valibot';
import type { JsonPath } from '../support/JsonDocument';
import { IF_NEWER } from '../support/suggest';

const WORDS: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  Array: 'a list',
  Object: 'an object',
  Function: 'a function',
};

/** Names the types or values that a schema takes, as in `a string or a list`. */
export const describeExpected = ({ expected }: BaseIssue<unknown>): string =>
  String(expected)
    .replace(/^\(|\)$/g, '')
    .split(' | ')
    .map((type) => WORDS[type] ?? type)
    .join(' or ');

/** Turns a schema's complaint into the path of the value, and what is wrong with it. */
export const describeIssue = (
  issue: BaseIssue<unknown>,
): { path: JsonPath; problem: string; isUnknownKey: boolean } => {
  const path = (issue.path ?? []).map(({ key }) => key as string | number);
  // Of a union's complaints, the one that got furthest is about what the user meant.
  const inner = issue.issues?.find((candidate) => candidate.path);
  if (inner) {
    const described = describeIssue(inner);
    return { ...described, path: [...path, ...described.path] };
  }
  const isUnknownKey = issue.expected === 'never';
  if (isUnknownKey) return { path, problem: 'is not a known key', isUnknownKey };
  if (issue.received === 'undefined' && path.length > 0) return { path, problem: 'is missing', isUnknownKey };
  if (issue.kind !== 'schema') return { path, problem: issue.message, isUnknownKey };
  const isChoice = issue.type === 'picklist' && typeof issue.input === 'string';
  return {
    path,
    problem: `must be ${describeExpected(issue)}, not ${WORDS[issue.received] ?? issue.received}${isChoice ? `. ${IF_NEWER}` : ''}`,
    isUnknownKey,
  };
};
