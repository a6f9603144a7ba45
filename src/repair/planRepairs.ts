import { getNodePath, type Node } from 'jsonc-parser';
import type { Repairable } from '../domain/Plan';
import type { Repair } from '../domain/Problem';
import type { FileChange, Snapshot } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { parseJsonDocument } from '../support/JsonDocument';
import { applyCuts, type Cut } from '../support/text';

type CommandRepair = Repair & { kind: 'command' };

/** Writes another value into a JSON string. The characters that both have keep the spelling that they had. */
const respell = (raw: string, to: string): string => {
  const spellings = raw.slice(1, -1).match(/\\u....|\\.|./gs) ?? [];
  const spellingOf = new Map(spellings.map((spelling) => [JSON.parse(`"${spelling}"`), spelling]));
  const spell = (character: string): string =>
    spellingOf.get(character) ?? JSON.stringify(character).slice(1, -1);
  return `"${to.split('').map(spell).join('')}"`;
};

const valueIn = (entry: Node, key: string): Node | undefined =>
  entry.children?.find(({ children }) => children?.[0]?.value === key)?.children?.[1];

const repairCommands = (input: { file: string; text: string; repairs: CommandRepair[] }): string => {
  const { file, text } = input;
  const byCommand = groupBy(input.repairs, ({ from }) => from);
  const cutsIn = (node: Node): Cut[] => {
    if (node.type !== 'string') return node.children?.flatMap(cutsIn) ?? [];
    const entry = node.parent?.parent;
    const repair = byCommand.get(node.value)?.find(({ event }) => getNodePath(node).includes(event));
    const isCommand = entry && ['command', 'bash', 'linux'].some((key) => valueIn(entry, key) === node);
    // The same command may stand in an entry that a role owns, or that no shell runs.
    if (!repair || !isCommand || valueIn(entry, 'author') || valueIn(entry, 'args')) return [];
    const [pos, end] = [node.offset, node.offset + node.length];
    return [{ pos, end, text: respell(text.slice(pos, end), repair.to) }];
  };
  const document = parseJsonDocument({ file, text, allowsComments: true, allowsTrailingCommas: true });
  return applyCuts(text, cutsIn(document.tree() as Node));
};

export const fileOfRepair = ({ repair, file }: Repairable): string =>
  repair.kind === 'command' ? file : repair.path;

/** A file's new text. A script that is no text, and only gains its run bit, has null on both sides. */
export interface RepairedFile extends FileChange {
  gainsRunBit: boolean;
}

/** Gives each file that the repairs change. Every byte that they do not concern stays. */
export const planRepairs = (input: { snapshot: Snapshot; repairs: Repairable[] }): Promise<RepairedFile[]> =>
  Promise.all(
    Array.from(groupBy(input.repairs, fileOfRepair), async ([path, problems]) => {
      const own = problems.map(({ repair }) => repair);
      const gainsRunBit = own.some(({ kind }) => kind === 'run-bit');
      if (own.every(({ kind }) => kind === 'run-bit'))
        return { path, before: null, after: null, gainsRunBit };
      const before = (await input.snapshot.read(path)) ?? '';
      const repairs = own.filter((repair) => repair.kind === 'command');
      const after =
        repairs.length > 0
          ? repairCommands({ file: path, text: before, repairs })
          : before.replace(/(?<!\r)\r+\n/g, '\n');
      return { path, before, after, gainsRunBit };
    }),
  );
