import { createHash } from 'node:crypto';

const SHA256_LENGTH = 64;

/** Gives the id that git would give a content. `like` is another id, whose hash function is then used. */
export const blobIdOf = (content: Buffer, like = ''): string =>
  createHash(like.length === SHA256_LENGTH ? 'sha256' : 'sha1')
    .update(`blob ${content.length}\0`)
    .update(content)
    .digest('hex');

/** Tells whether a content is what git keeps, in either kind of line ends. A known size spares most of the hashing. */
export const isSameAsBlob = (content: Buffer, { id, bytes }: { id: string; bytes?: number }): boolean => {
  const isIt = (text: Buffer): boolean => (bytes ?? text.length) === text.length && blobIdOf(text, id) === id;
  return (
    isIt(content) ||
    (content.includes(0x0d) &&
      isIt(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')))
  );
};
