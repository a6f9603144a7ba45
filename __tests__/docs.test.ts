import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PRODUCT } from './harness/TestProject';

const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(join(PRODUCT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

const readProse = (path: string): string => readFileSync(path, 'utf8').replace(/^```[\s\S]*?^```/gm, '');

/** Gives the anchors that GitHub makes of a page's headings. */
const listAnchors = (path: string): string[] =>
  Array.from(readProse(path).matchAll(/^#+ (.*)/gm), ([, heading = '']) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('every relative link and anchor in %s resolves', (page) => {
  const from = join(PRODUCT, page);
  const links = readProse(from).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? [];
  const dead = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(from), file) : from;
    return !existsSync(target) || (anchor !== undefined && !listAnchors(target).includes(anchor));
  });
  expect(dead).toEqual([]);
});
