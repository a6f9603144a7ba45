export const CLAUDE_TOOLS: readonly string[] = [
  'Agent',
  'AskUserQuestion',
  'Bash',
  'Edit',
  'EnterPlanMode',
  'EnterWorktree',
  'ExitPlanMode',
  'Glob',
  'Grep',
  'MultiEdit',
  'NotebookEdit',
  'Read',
  'Skill',
  'Task',
  'TodoWrite',
  'WebFetch',
  'WebSearch',
  'Write',
];

/** Gives the names in a plain list such as `Write|Edit` or `Write, Edit`, and null for `*` or a regex. */
export const namesInMatcher = (matcher: string): string[] | null =>
  /^[\w|, -]+$/.test(matcher) ? matcher.split(/[|,]/).map((name) => name.trim()) : null;

/** Gives one spelling to matchers that differ only in how they are typed. */
export const normalizeMatcher = (matcher: string): string =>
  /[, ]/.test(matcher) ? (namesInMatcher(matcher)?.join('|') ?? matcher) : matcher || '*';

/** As in Claude Code, plain names match exactly, and anything else is an unanchored regex. */
export const isMatch = (input: { matcher: string; name: string }): boolean => {
  if (input.matcher === '*') return true;
  const names = namesInMatcher(input.matcher);
  if (!names) return new RegExp(input.matcher).test(input.name);
  // `Task` is the older name of `Agent`.
  return names.includes(input.name) || (input.name === 'Agent' && names.includes('Task'));
};

/** Tells whether a matcher is `*`, a list of names or a valid regex. */
export const isPattern = (matcher: string): boolean => {
  try {
    return matcher === '*' || Boolean(namesInMatcher(matcher) ?? new RegExp(matcher));
  } catch {
    return false;
  }
};
