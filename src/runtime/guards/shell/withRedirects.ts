import type { Redirection } from 'unbash';
import { expandParts, expandText, expandWord } from './expandWord';
import { recordChange, textOfFile } from './recordChange';
import { cwdOf, type Scope } from './Scope';
import { locate } from './shellPaths';

/** .what = hands `run` its input and records where its output goes; gives what is left for the pipe */
export const withRedirects = (
  { redirects, stdin }: { redirects: readonly Redirection[]; stdin: string },
  scope: Scope,
  run: (stdin: string) => string,
): string => {
  let input = stdin;
  const outputs: { path: string; isStdout: boolean }[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc')
      input = redirect.body.parts ? expandParts(redirect.body.parts, scope) : redirect.body.text;
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') input = `${expandText(redirect.target, scope)}\n`;
    else if (redirect.operator === '<') input = textOfFile(expandText(redirect.target, scope), scope);
    else if (!redirect.operator.endsWith('&') || !/^(?:\d+-?|-)$/.test(redirect.target.value)) {
      const { descriptor } = redirect;
      const isStdout = descriptor?.type !== 'FileDescriptor' || descriptor.value === 1;
      for (const word of expandWord(redirect.target, scope))
        outputs.push({ path: locate(cwdOf(scope), word), isStdout });
    }
  }

  const output = run(input);
  for (const { path, isStdout } of outputs)
    recordChange({ path, how: 'write', content: isStdout ? output : undefined }, scope);
  return outputs.some(({ isStdout }) => isStdout) ? '' : output;
};
