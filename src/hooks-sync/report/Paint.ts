export type Colour = 'red' | 'green' | 'yellow' | 'cyan' | 'bold' | 'dim';

/** colours a text, or leaves it as it is */
export type Paint = (colour: Colour, text: string) => string;

export const plain: Paint = (_colour, text) => text;
