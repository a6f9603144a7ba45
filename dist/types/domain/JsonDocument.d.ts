/** A value and its place in the text, as jsonc-parser gives it. The public types may not depend on that package. */
export interface JsonNode {
    type: 'object' | 'array' | 'property' | 'string' | 'number' | 'boolean' | 'null';
    value?: unknown;
    offset: number;
    length: number;
    parent?: JsonNode;
    children?: JsonNode[];
}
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
    tree(): JsonNode;
    lines(): LineIndex;
    /** Gives the line of the deepest part of the path that exists, or null for an absent file. */
    lineOf(path: JsonPath): number | null;
}
