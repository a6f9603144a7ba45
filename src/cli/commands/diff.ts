import { InputError } from '../../domain/errors';
import { reviewFolder } from '../../library/reviewFolder';
import { renderReviewMarkdown } from '../../report/markdown/renderReview';
import { renderReview } from '../../report/terminal/renderReview';
import { choosePaint } from '../../support/paint';
import { print } from '../../support/print';
import { formatJson } from '../../support/text';
import { type Command, parseFlags } from '../parseFlags';

const FLAGS = { cwd: 'text', json: 'switch', markdown: 'switch', full: 'switch' } as const;

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: FLAGS, takesWords: true });
  if (words.length > 1)
    throw new InputError(`diff compares the folder with one commit, but got ${words.join(' and ')}`, {
      fix: 'check out the later one, and name only the earlier',
    });
  const review = await reviewFolder({ cwd: flags.cwd, base: words[0] });
  if (flags.json) print(formatJson(review));
  else if (flags.markdown) print(renderReviewMarkdown({ review }));
  else print(renderReview(review, { paint: choosePaint(), isFull: flags.full }));
  return 0;
};
