import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';

const runBackend = async ({ request, url, body, folder }) => {
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      PATH: process.env.PATH,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      REMOTE_USER: 'token',
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  });
  backend.stdin.on('error', () => {}).end(body);
  const reply = await buffer(backend.stdout);
  const end = reply.indexOf('\r\n\r\n');
  const lines = reply.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers, body: reply.subarray(end + 4) };
};

const refuse = (status, body) => ({ status, headers: { 'content-type': 'text/plain' }, body });

/** the real `git http-backend`, behind GitHub's checks of the token for a private repository */
export const serveGit = ({ request, url, body }, hub) => {
  const sent = request.headersDistinct.authorization ?? [];
  if (sent.length > 1) return refuse(400, 'Duplicate header: "Authorization"');
  const credentials = Buffer.from(sent[0]?.replace(/^basic /i, '') ?? '', 'base64').toString();
  if (credentials !== `x-access-token:${hub.token}`) return refuse(401, 'Invalid username or token.');
  if (url.href.includes('git-receive-pack') && hub.permissions.contents !== 'write')
    return refuse(403, `Permission to ${hub.repository}.git denied to github-actions[bot].`);
  return runBackend({ request, url, body, folder: hub.folder });
};
