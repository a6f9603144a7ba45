// A stand-in for an npm registry on loopback. It serves the tarballs of a folder, and logs each request there.
import { createHash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';

const [folder, token] = process.argv.slice(2);

const describeVersions = (name, host) =>
  readdirSync(folder).flatMap((file) => {
    const [, own, version] = /^(.*)-(\d[\d.]*)\.tgz$/.exec(file) ?? [];
    if (own !== name) return [];
    const hash = (kind, encoding) =>
      createHash(kind)
        .update(readFileSync(join(folder, file)))
        .digest(encoding);
    const tarball = `http://${host}/${name}/-/${file}`;
    const dist = { tarball, shasum: hash('sha1', 'hex'), integrity: `sha512-${hash('sha512', 'base64')}` };
    return [[version, { name, version, dist }]];
  });

const server = createServer(({ url, headers }, response) => {
  appendFileSync(join(folder, 'requests.log'), `${url} ${headers.authorization ?? ''}\n`);
  if (token && headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end('{}');
  const name = basename(url);
  if (readdirSync(folder).includes(name)) return response.end(readFileSync(join(folder, name)));
  const versions = describeVersions(name, headers.host);
  if (versions.length === 0) return response.writeHead(404).end('{}');
  response.setHeader('content-type', 'application/json');
  response.end(
    JSON.stringify({
      name,
      'dist-tags': { latest: versions.at(-1)[0] },
      versions: Object.fromEntries(versions),
    }),
  );
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
