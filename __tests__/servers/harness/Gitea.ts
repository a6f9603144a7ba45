import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json, TestProject } from '../../harness/TestProject';

export const GITEA_URL = 'http://127.0.0.1:3000';
export const REGISTRY = `${GITEA_URL}/api/packages/acme/npm/`;

const CONFIG = `
[server]
HTTP_ADDR = 127.0.0.1
ROOT_URL = ${GITEA_URL}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
[cron.update_checker]
ENABLED = false
`;

// Gitea refuses to run as root
const NOBODY = 65_534;
const USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;

export const waitFor = async (isDone: () => Promise<boolean>): Promise<void> => {
  for (let tries = 0; tries < 600; tries += 1) {
    if (await isDone().catch(() => false)) return;
    await sleep(100);
  }
  throw new Error(`Gitea did not get to: ${isDone}`);
};

/** a real Gitea for one test file, with the users `acme` and `renovate`, and acme's npm registry */
export class Gitea {
  readonly tokens = { acme: '', renovate: '' };
  private readonly home = mkdtempSync(join(tmpdir(), 'rhachet-hooks-gitea-'));
  private server: ChildProcess | undefined;

  constructor() {
    beforeAll(() => this.start());
    afterAll(async () => {
      if (this.server?.kill('SIGKILL')) await once(this.server, 'exit');
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  private async start(): Promise<void> {
    const { home } = this;
    const config = join(home, 'app.ini');
    writeFileSync(config, CONFIG);
    if (USER) for (const path of [home, config]) chownSync(path, NOBODY, NOBODY);
    const options = { ...USER, cwd: home, env: { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home } };
    const gitea = (args: string): string =>
      execFileSync('gitea', ['-c', config, ...args.split(' ')], { ...options, encoding: 'utf8' }).trim();

    gitea('migrate');
    for (const name of ['acme', 'renovate'] as const) {
      gitea(
        `admin user create --username ${name} --email ${name}@example.test --random-password --must-change-password=false`,
      );
      this.tokens[name] = gitea(`admin user generate-access-token -u ${name} -t test --scopes all --raw`);
    }
    this.server = spawn('gitea', ['-c', config, 'web'], { ...options, stdio: 'ignore' });
    await waitFor(() => this.call('GET /version'));
  }

  /** calls the API as acme, as in `call('PATCH /repos/acme/app', fields)` */
  async call(route: string, fields?: object): Promise<Json> {
    const [method, path] = route.split(' ');
    const reply = await fetch(`${GITEA_URL}/api/v1${path}`, {
      method,
      // the tests block this process for longer than Gitea keeps a connection
      headers: {
        authorization: `token ${this.tokens.acme}`,
        'content-type': 'application/json',
        connection: 'close',
      },
      body: JSON.stringify(fields),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${route}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }

  urlOf(name: string): string {
    return `${GITEA_URL.replace('//', `//acme:${this.tokens.acme}@`)}/acme/${name}.git`;
  }

  /** makes a private repository, with the project's commits if there is a project */
  async createRepository(name: string, project?: TestProject): Promise<void> {
    await this.call('POST /user/repos', { name, private: true, default_branch: 'main' });
    if (!project) return;
    project.git('remote', 'add', 'origin', this.urlOf(name));
    expect(project.commitAll().git('push', '-u', 'origin', 'main')).toMatchObject({ status: 0 });
    await waitFor(() => this.call(`GET /repos/acme/${name}/branches/main`));
  }
}
