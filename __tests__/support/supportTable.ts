import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT } from './TestProject';

/** the first table of docs/agents.md: each agent's cells, by their headings */
export const readSupportTable = (): Record<string, string>[] => {
  const table = /^\|.*(\n\|.*)+/m.exec(readFileSync(join(PRODUCT, 'docs/agents.md'), 'utf8'))?.[0] ?? '';
  const [headings = [], , ...rows] = table.split('\n').map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll('`', '')),
  );
  return rows.map((cells) =>
    Object.fromEntries(headings.map((heading, index) => [heading, cells[index] ?? ''])),
  );
};
