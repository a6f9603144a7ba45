import type { Node } from 'jsonc-parser';

export type JsonPath = (string | number)[];

/** What a file's reader accepts beyond strict JSON. */
export interface JsonSyntax {
  allowsComments?: boolean;
  allowsTrailingCommas?: boolean;
}

export interface LineIndex {
  /** Lines count from 1. */
  lineAt(offset: number): number;
  /** Gives the blanks that start the line. */
  indentAt(offset: number): string;
}

/** A document is a JSON file that holds an object. It can point at its lines, and be edited in place. */
export interface JsonDocument {
  file: string;
  /** This is the text as it was read, or null for an absent file. */
  original: string | null;
  /** This is the original, or `{}` where that is absent or blank. */
  text: string;
  value: Record<string, unknown>;
  tree(): Node;
  lines(): LineIndex;
  /** Gives the line of the deepest part of the path that exists, or null for an absent file. */
  lineOf(path: JsonPath): number | null;
}
