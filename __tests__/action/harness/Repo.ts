import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, SETTINGS, TestProject } from '../../harness/TestProject';
import { runAction, type Step, type StepOptions } from './runAction';
import { type Hub, type Pull, startHub } from './startHub.mjs';

export const AUTOFIX = 'rhachet-hooks/sync/main';
export const PUSH = /^POST .*git-receive-pack/;

export const bootHooks = (...commands: string[]): object => ({
  onBoot: commands.map((command) => ({ command, timeout: 'PT5S' })),
});

export interface JobOptions extends StepOptions {
  /** a checkout that was made earlier */
  workspace?: string;
}

const hubs: Hub[] = [];
afterEach(() => {
  for (const hub of hubs) hub.close();
  expect(hubs.splice(0).flatMap(({ violations }) => violations)).toEqual([]);
});

/** a repository on the loopback server, a developer's clone of it, and jobs that run the Action on it */
export class Repo {
  private constructor(
    readonly hub: Hub,
    readonly dev: TestProject,
  ) {}

  /** main is in sync with version 1.0.0 of a role that declares `./old` */
  static async create(arrange?: (dev: TestProject) => void): Promise<Repo> {
    const hub = await startHub({ folder: newFolder('hub-') });
    hubs.push(hub);
    const dev = new TestProject().useMechanic(bootHooks('./old')).write(SETTINGS, '{}\n');
    arrange?.(dev);
    expect(dev.cli('sync')).toMatchObject({ status: 0 });
    return new Repo(hub, dev).push();
  }

  /** main has then moved to version 1.1.0, which adds `./new` */
  static async drifted(arrange?: (dev: TestProject) => void): Promise<Repo> {
    return (await Repo.create(arrange)).upgrade().push();
  }

  upgrade(onBrain = bootHooks('./old', './new'), version = '1.1.0'): this {
    this.dev.useMechanic(onBrain, version);
    return this;
  }

  /** commits all that the developer has changed, and makes it the tip of the branch */
  push(branch = 'main'): this {
    this.dev.commitAll().git('push', '-qf', this.hub.gitDir, `HEAD:refs/heads/${branch}`);
    return this;
  }

  /** git on the server */
  git(...args: string[]): string {
    return this.dev.git('--git-dir', this.hub.gitDir, ...args).stdout.trim();
  }

  /** a person's commit, made right on the server; gives its id */
  commitOn(branch: string): string {
    const sha = this.git('commit-tree', '-p', branch, '-m', 'by a person', `${branch}^{tree}`);
    this.git('update-ref', `refs/heads/${branch}`, sha);
    return sha;
  }

  /** acts after the Action has looked at the branch, and before its push arrives */
  beforeNextPush(act: () => unknown): void {
    this.hub.interceptions.push({
      match: PUSH,
      answer: async (serve) => {
        await act();
        return serve();
      },
    });
  }

  /** makes the server refuse every push in these words */
  refusePushes(words: string): void {
    mkdirSync(join(this.hub.gitDir, 'hooks'));
    const script = `#!/bin/sh\ncat >&2 <<'END'\n${words}\nEND\nexit 1\n`;
    writeFileSync(join(this.hub.gitDir, 'hooks/pre-receive'), script, { mode: 0o755 });
  }

  count(request: RegExp): number {
    return this.hub.requests.filter((each) => request.test(each)).length;
  }

  /** as actions/checkout and an install leave it: at depth 1, and detached unless the ref is a branch */
  checkOut(ref = 'refs/heads/main', fetchFlags = ['--depth=1']): string {
    const workspace = newFolder('workspace-');
    const git = (...args: string[]): unknown => this.dev.git('-C', workspace, ...args);
    git('init', '-q', '--template=');
    git('remote', 'add', 'origin', `file://${this.hub.gitDir}`);
    git('fetch', '-q', ...fetchFlags, 'origin', ref);
    git('checkout', '-q', ...(ref.startsWith('refs/heads/') ? ['-B', ref.slice(11)] : []), 'FETCH_HEAD');
    if (this.dev.has('node_modules'))
      cpSync(this.dev.path('node_modules'), join(workspace, 'node_modules'), { recursive: true });
    return workspace;
  }

  /** by default in mode check, for a push to main */
  run({ workspace = this.checkOut(), ...options }: JobOptions = {}): Promise<Step> {
    const GITHUB_SHA = this.dev.git('-C', workspace, 'rev-parse', 'HEAD').stdout.trim();
    // A review of an upgrade must not ask a real registry for the made-up role package.
    const env = { GITHUB_REF: 'refs/heads/main', GITHUB_SHA, npm_config_offline: 'true', ...options.env };
    return runAction({ workspace, hub: this.hub }, { ...options, env });
  }

  fix(options: JobOptions = {}): Promise<Step> {
    return this.run({ ...options, inputs: { mode: 'fix', ...options.inputs } });
  }

  /** pushes the developer's work as the branch `bump`, and opens a pull request for it */
  openPull(login = 'dev', head = 'bump'): Pull {
    return this.push(head).hub.addPull({ head, base: 'main', user: { login } });
  }

  /** a job for the pull request as it is now, on GitHub's merge commit */
  jobFor(pull: Pull, { payload, ...options }: JobOptions = {}): JobOptions {
    const [head, base] = [pull.head, pull.base].map((side) => ({ ...side, sha: this.hub.tipOf(side.ref) }));
    const tree = this.git('merge-tree', '--write-tree', pull.base.ref, pull.head.ref);
    const ref = `refs/pull/${pull.number}/merge`;
    this.git(
      'update-ref',
      ref,
      this.git('commit-tree', '-p', pull.base.ref, '-p', pull.head.ref, '-m', 'merge', tree),
    );
    return {
      event: 'pull_request',
      payload: { pull_request: { ...pull, head, base }, ...payload },
      env: { GITHUB_REF: ref },
      workspace: options.workspace ?? this.checkOut(ref),
      ...options,
    };
  }
}
