import { readFileSync, writeFileSync } from 'node:fs';
import { codeOf, isInputError, messageOf } from '../../domain/errors';

export interface ChildFailure {
  error: string;
  code?: string;
  file?: string;
  line?: number;
  fix?: string;
}

/**
 * .what = The child's side of `askChild`. It reads the request, answers with one line on descriptor 3, and exits.
 * .why = Nothing that someone's code prints, throws or leaves running can reach the result.
 */
export const answerParent = <Request>(serve: (request: Request) => Promise<object>): void => {
  // These are taken before that code can replace them.
  const [stringify, exit] = [JSON.stringify, process.exit];
  const answer = (value: object): void => {
    writeFileSync(3, `${stringify(value)}\n`);
    exit(0);
  };
  const fail = (error: unknown): void =>
    answer({
      error: messageOf(error),
      code: codeOf(error),
      ...(isInputError(error) && { file: error.file, line: error.line, fix: error.mend }),
    } satisfies ChildFailure);

  process.on('uncaughtException', fail);
  serve(JSON.parse(readFileSync(0, 'utf8'))).then(answer, fail);
};
