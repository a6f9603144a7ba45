import { lstatSync, readFileSync, readlinkSync } from 'node:fs';

/** as git stores it: a link is the path that it holds */
export const contentOf = (file: string): Buffer =>
  lstatSync(file).isSymbolicLink() ? readlinkSync(file, 'buffer') : readFileSync(file);

/** .what = whether a file holds just what git keeps under an id, in either kind of line ends */
export const isSameAsBlob = async (file: string, id: string): Promise<boolean> => {
  const { createHash } = await import('node:crypto');
  const hasId = (bytes: Buffer): boolean =>
    createHash(id.length === 40 ? 'sha1' : 'sha256')
      .update(`blob ${bytes.length}\0`)
      .update(bytes)
      .digest('hex') === id;
  const content = contentOf(file);
  return (
    hasId(content) ||
    (content.includes('\r\n') &&
      hasId(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')))
  );
};
