import type { Redirection } from 'unbash';
import { expandParts, expandText, expandWord } from './expandWord';
import { cwdOf, locate, recordChange, resolveIn, type Scope, textOfFile } from './Scope';
import { markOf, withoutMarks } from './sources';

const inputFrom = (word: string, scope: Scope): string =>
  markOf({ path: resolveIn(cwdOf(scope), word) }, scope.trace) + textOfFile(word, scope);

/** .what = Hands `run` its input, records where its output goes, and gives what is left for the pipe. */
export const withRedirects = (
  { redirects, stdin }: { redirects: readonly Redirection[]; stdin: string },
  scope: Scope,
  run: (stdin: string) => string,
): string => {
  let input = stdin;
  const outputs: { path: string; isStdout: boolean; isEdit: boolean }[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc')
      input = redirect.body.parts ? expandParts(redirect.body.parts, scope) : redirect.body.text;
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') input = `${expandText(redirect.target, scope)}\n`;
    else if (redirect.operator === '<')
      input = inputFrom(withoutMarks(expandText(redirect.target, scope)), scope);
    else if (!redirect.operator.endsWith('&') || !/^(?:\d+-?|-)$/.test(redirect.target.value)) {
      const { descriptor } = redirect;
      const isStdout = descriptor?.type !== 'FileDescriptor' || descriptor.value === 1;
      const isEdit = /<>|>>/.test(redirect.operator);
      for (const word of expandWord(redirect.target, scope))
        outputs.push({ path: locate(cwdOf(scope), withoutMarks(word)), isStdout, isEdit });
    }
  }

  const output = run(input);
  for (const { path, isStdout, isEdit } of outputs)
    recordChange({ path, how: 'write', isEdit, content: isStdout ? output : undefined }, scope);
  const isDiverted = outputs.some(({ path, isStdout }) => isStdout && !/^\/dev\/(?:std|tty)/.test(path));
  return isDiverted ? '' : output;
};
