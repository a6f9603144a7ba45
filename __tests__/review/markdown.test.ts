import MarkdownIt from 'markdown-it';
import type { CodeChange, Review } from '../../src/domain/Review';
import { renderReviewMarkdown } from '../../src/report/markdown/renderReview';

const changeOf = (text: string, lines = 1): CodeChange => ({
  kind: 'code',
  file: text,
  script: null,
  status: 'changed',
  opaque: null,
  diff: Array.from({ length: lines }, () => `+${text}`).join('\n'),
  marks: [{ kind: 'network', reason: `reaches the network (${text})`, line: 1, text }],
  hooks: [
    {
      command: text,
      otherCommands: [],
      events: [text],
      agents: ['codex'],
      author: text,
      scope: null,
      file: text,
      line: 1,
    },
  ],
});

const reviewWith = (changes: CodeChange[], text = 'main'): Review => ({
  base: text,
  hooksChanged: changes.length,
  changes,
  packages: [{ name: text, before: text, version: text, otherCode: [text] }],
  notCompared: [{ subject: text, reason: text }],
});

test.each(['```', '</details><img src=x>', '@team #1 [a](https://example.test)', '`\n# heading'])(
  '%j stays text',
  (text) => {
    const markdown = renderReviewMarkdown({ review: reviewWith([changeOf(text, 30)], text) });
    const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
    const outsideCode = html.replace(/<code[^>]*>.*?<\/code>/gs, '');
    expect(outsideCode).not.toMatch(/<img|<a |<h1|@team|#1/);
    expect(outsideCode.match(/<\/?details>/g)).toEqual(['<details>', '</details>']);
  },
);

test.each([
  [1, 50_000],
  [40, 500],
  [3000, 3],
])('%i files of %i lines fit, and what is left out is counted', (files, lines) => {
  const review = reviewWith(Array.from({ length: files }, (_, at) => changeOf(`hooks/${at}.sh`, lines)));
  for (const limit of [2000, 64_000]) {
    const markdown = renderReviewMarkdown({ review, limit });
    expect(markdown.length).toBeLessThanOrEqual(limit);
    expect(markdown).toMatch(/… and \d+ more (line|change)s/);
  }
});

test('a huge diff does not crowd out a short one after it', () => {
  const markdown = renderReviewMarkdown({
    review: reviewWith([changeOf('huge', 50_000), changeOf('short')]),
  });
  expect(markdown).toContain('```diff\n+short\n```');
});
