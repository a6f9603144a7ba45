import MarkdownIt from 'markdown-it';

export const render = (markdown: string): string =>
  new MarkdownIt({ html: true, linkify: true }).render(markdown);

/** what GitHub would act on: any tag that is not ours, and mentions and references outside of code */
export const listLiveParts = (markdown: string): string[] =>
  render(markdown)
    .replace(/<code[^>]*>[^<]*<\/code>/g, '')
    .match(/<(?!\/?(p|h3|ul|li|pre|strong|table|thead|tbody|tr|th|td)>)[^>]*>|[@#]\w|gh-\d/gi) ?? [];
