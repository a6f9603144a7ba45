import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startHub } from '../../__tests__/action/harness/startHub.mjs';
import { git, makeProject, newFolder, PRODUCT, write } from '../project.mjs';

const SETTINGS = '.claude/settings.json';

const makeDrifted = () => {
  const cwd = makeProject();
  write(cwd, SETTINGS, readFileSync(join(cwd, SETTINGS), 'utf8').replaceAll('"timeout": 5', '"timeout": 50'));
  git(cwd, 'commit', '-qam', 'drift');
  return cwd;
};

/** one step of a job on its own loopback server, whose time to answer stands for the network's and does not count */
const step = async ({ cwd, mode, isPull, isCold, ...more }) => {
  const hub = await startHub({ folder: newFolder() });
  const temp = newFolder();
  const [sha, before] = git(cwd, 'rev-list', '-2', 'HEAD').split('\n');
  const repo = { id: 1 };
  const pull = {
    number: 1,
    html_url: hub.url,
    head: { ref: 'bump', sha, repo },
    base: { sha: before, repo },
  };
  write(temp, 'event', isPull ? { pull_request: pull } : { before });
  return {
    hub,
    cwd,
    args: [join(PRODUCT, 'dist/action.js')],
    env: {
      ...hub.env,
      INPUT_MODE: mode,
      INPUT_TOKEN: hub.token,
      INPUT_LABELS: 'hooks',
      GITHUB_REPOSITORY: hub.repository,
      GITHUB_EVENT_NAME: isPull ? 'pull_request' : 'push',
      GITHUB_EVENT_PATH: join(temp, 'event'),
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    },
    before: () => {
      for (const file of ['output', 'summary']) write(temp, file, '');
      if (isCold) rmSync(join(cwd, 'node_modules/.cache'), { recursive: true, force: true });
      git(hub.gitDir, 'update-ref', '-d', 'refs/heads/rhachet-hooks/sync/main');
      git(cwd, 'push', '-qf', hub.gitDir, 'main', 'main:bump');
      // or the server would not need the next run's objects
      git(hub.gitDir, 'prune');
      hub.pulls.length = 0;
      hub.busyMs = 0;
    },
    discount: () => hub.busyMs,
    ...more,
  };
};

export default async () => {
  const [clean, drifted] = [makeProject(), makeDrifted()];
  const opens = { mode: 'fix', prints: 'Opened a pull request', target: 10 };
  const cases = await Promise.all(
    [
      { name: 'check, in sync', cwd: clean, mode: 'check', prints: 'in sync' },
      { name: 'check, 30 hooks drifted', cwd: drifted, mode: 'check', status: 1, prints: 'drifted' },
      { name: 'fix, in sync', cwd: clean, mode: 'fix', prints: 'in sync', target: 10 },
      {
        name: 'fix, pushes onto a pull request',
        cwd: drifted,
        mode: 'fix',
        isPull: true,
        prints: 'Pushed',
        target: 10,
      },
      { name: 'fix, opens a pull request', cwd: drifted, ...opens },
      { name: 'fix, opens a pull request, empty cache', cwd: makeDrifted(), isCold: true, ...opens },
    ].map(step),
  );
  return {
    cases,
    close: () => {
      for (const { hub } of cases) hub.close();
    },
  };
};
