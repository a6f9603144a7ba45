import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT } from './TestProject';

/** the first table of docs/agents.md: for each brain, its cells by the names of their rows */
export const readSupportTable = (): Record<string, Record<string, string>> => {
  const table = /^\|.*(\n\|.*)+/m.exec(readFileSync(join(PRODUCT, 'docs/agents.md'), 'utf8'))?.[0] ?? '';
  const [[, ...brains] = [], , ...rows] = table.split('\n').map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim().replace(/[`\\]/g, '')),
  );
  return Object.fromEntries(
    brains.map((brain, index) => [
      brain,
      Object.fromEntries(rows.map(([name, ...cells]) => [name, cells[index]])),
    ]),
  );
};

/** the brains in whose real client the docs say that this was seen */
export const seenIn = <Brain extends string>(row: string): Brain[] =>
  Object.entries(readSupportTable()).flatMap(([brain, cells]) =>
    cells[row]?.startsWith('seen') ? [brain as Brain] : [],
  );
