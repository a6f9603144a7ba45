import { createHash } from 'node:crypto';

/** a file's text in a commit */
export interface Blob {
  id: string;
  /** where it is known, it spares most files the hashing, and the process the loading of `crypto` */
  bytes?: number;
}

/** .what = whether a text is just what git keeps, in either kind of line ends */
export const isSameAsBlob = (content: Buffer, { id, bytes }: Blob): boolean => {
  const isIt = (text: Buffer): boolean =>
    (bytes ?? text.length) === text.length &&
    createHash(id.length === 40 ? 'sha1' : 'sha256')
      .update(`blob ${text.length}\0`)
      .update(text)
      .digest('hex') === id;
  return (
    isIt(content) ||
    (content.includes(0x0d) &&
      isIt(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')))
  );
};
