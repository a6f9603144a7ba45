import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { serveGit } from './serveGit.mjs';
import { serveRest } from './serveRest.mjs';

// where GitHub Enterprise Server has it, so that an Action which derived one URL from another would fail
const API_PATH = '/api/v3';

const answer = async (request, hub) => {
  const url = new URL(request.url, hub.url);
  const isRest = url.pathname.startsWith('/api/');
  const path = url.pathname.replace(API_PATH, '');
  const call = { request, url, path, body: await buffer(request) };
  const serve = async () => (isRest ? serveRest : serveGit)(call, hub);
  const name = `${request.method} ${path}${url.search}`;
  hub.requests.push(name);
  const index = hub.interceptions.findIndex(({ match }) => match.test(name));
  return index < 0 ? serve() : hub.interceptions.splice(index, 1)[0].answer(serve);
};

/** one empty private repository on a loopback server; startHub.d.mts describes what it gives */
export const startHub = async ({ folder, repository = 'acme/app' }) => {
  const gitDir = join(folder, `${repository}.git`);
  execFileSync('git', ['init', '-q', '--bare', '--template=', '-b', 'main', gitDir]);
  execFileSync('git', ['config', 'uploadpack.allowFilter', 'true'], { cwd: gitDir });

  const server = createServer(async (request, response) => {
    const started = performance.now();
    const { status, headers, body } = await answer(request, hub);
    hub.busyMs += performance.now() - started;
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  const hub = {
    url,
    folder,
    gitDir,
    repository,
    env: { GITHUB_SERVER_URL: url, GITHUB_API_URL: url + API_PATH, GITHUB_GRAPHQL_URL: `${url}/api/graphql` },
    token: 'loopback-token',
    user: { login: 'github-actions[bot]', type: 'Bot' },
    permissions: { contents: 'write', pullRequests: 'write' },
    mayCreatePulls: true,
    signatureRules: {},
    violations: [],
    pulls: [],
    comments: [],
    requests: [],
    interceptions: [],
    busyMs: 0,
    tipOf: (branch) =>
      spawnSync('git', ['rev-parse', '-q', '--verify', `refs/heads/${branch}`], { cwd: gitDir })
        .stdout.toString()
        .trim(),
    addPull: ({ head, base, ...fields }) => {
      const number = hub.pulls.length + 1;
      const sideOf = (ref) => ({ ref, sha: hub.tipOf(ref), repo: { id: 1 } });
      const html_url = `${url}/${repository}/pull/${number}`;
      const sides = { head: sideOf(head), base: sideOf(base) };
      hub.pulls.push({ number, html_url, state: 'open', merged_at: null, labels: [], ...sides, ...fields });
      return hub.pulls.at(-1);
    },
    close: () => server.close().closeAllConnections(),
  };
  return hub;
};
