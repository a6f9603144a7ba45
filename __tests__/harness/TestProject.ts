import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PRODUCT = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');
export const CLI = join(PRODUCT, 'dist/cli.js');
export const SETTINGS = '.claude/settings.json';

/** Messages name the checkout that printed them. This gives what a global install would print. */
export const asInstalled = (text: string): string =>
  text.replace(/node "?[^`\n]*?dist.cli\.js"?/g, 'rhachet-hooks');

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'rhachet-hooks-test-')));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

/** a new empty folder, removed when the test file ends */
export const newFolder = (prefix = 'p-'): string => fs.mkdtempSync(join(scratch, prefix));

/** nothing of the developer's own git config, hooks or secrets reaches a test */
export const CLEAN_ENV = {
  PATH: `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
  HOME: newFolder('home-'),
  NO_COLOR: '1',
  // for `npm run coverage`
  ...(process.env.COVERAGE_REPORTS && { NODE_V8_COVERAGE: process.env.COVERAGE_REPORTS }),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'dev',
  GIT_AUTHOR_EMAIL: 'dev@example.test',
  GIT_COMMITTER_NAME: 'dev',
  GIT_COMMITTER_EMAIL: 'dev@example.test',
};

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
  /** both streams */
  output: string;
}

export interface RunOptions {
  env?: Record<string, string | undefined>;
  input?: string;
  /** relative to the project */
  cwd?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: tests reach freely into the JSON that they assert on
export type Json = any;

/** a real git repository in a scratch folder, with a package.json */
export class TestProject {
  readonly dir: string;

  constructor(manifest: object = {}, dir: string = newFolder()) {
    this.dir = dir;
    this.write('.gitignore', 'node_modules\n').write('package.json', {
      name: 'app',
      private: true,
      ...manifest,
    });
    this.git('init', '-q', '-b', 'main');
  }

  path(file: string): string {
    return join(this.dir, file);
  }

  has(file: string): boolean {
    return fs.existsSync(this.path(file));
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  readJson(file: string): Json {
    return JSON.parse(this.read(file).replace(/^\uFEFF/, ''));
  }

  write(file: string, content: string | Uint8Array | object, mode?: number): this {
    fs.mkdirSync(dirname(this.path(file)), { recursive: true });
    const isRaw = typeof content === 'string' || ArrayBuffer.isView(content);
    fs.writeFileSync(this.path(file), isRaw ? (content as string) : `${JSON.stringify(content, null, 2)}\n`, {
      mode,
    });
    return this;
  }

  remove(file: string): this {
    fs.rmSync(this.path(file), { recursive: true });
    return this;
  }

  editJson(file: string, edit: (value: Json) => void): this {
    const value = this.readJson(file);
    edit(value);
    return this.write(file, value);
  }

  /** merges into the `"rhachet-hooks"` settings */
  configure(settings: object): this {
    return this.editJson('package.json', (manifest) => {
      manifest['rhachet-hooks'] = { ...manifest['rhachet-hooks'], ...settings };
    });
  }

  depend(name: string, range: string): this {
    return this.editJson('package.json', (manifest) => {
      manifest.devDependencies = { ...manifest.devDependencies, [name]: range };
    });
  }

  /** puts `rhachet-roles-<slug>` into node_modules; `roles` maps each role's slug to its `onBrain` */
  installRoles(slug: string, roles: Record<string, object>, version = '1.0.0'): this {
    const name = `rhachet-roles-${slug}`;
    const registry = {
      slug,
      roles: Object.entries(roles).map(([slug, onBrain]) => ({ slug, hooks: { onBrain } })),
    };
    return this.write(`node_modules/${name}/package.json`, { name, version, main: 'index.js' }).write(
      `node_modules/${name}/index.js`,
      `exports.getRoleRegistry = () => (${JSON.stringify(registry)});\n`,
    );
  }

  /** installs, depends on and names the role `mechanic` of `rhachet-roles-acme`, whose scripts need not exist */
  useMechanic(onBrain: object, version = '1.0.0'): this {
    return this.installRoles('acme', { mechanic: onBrain }, version)
      .depend('rhachet-roles-acme', version)
      .configure({ roles: ['mechanic'], allowBroken: ['./*'] });
  }

  /** links this checkout in as the installed rhachet-hooks */
  installProduct(): this {
    fs.mkdirSync(this.path('node_modules/.bin'), { recursive: true });
    fs.symlinkSync(PRODUCT, this.path('node_modules/rhachet-hooks'));
    fs.symlinkSync(CLI, this.path('node_modules/.bin/rhachet-hooks'));
    return this.depend('rhachet-hooks', `link:${PRODUCT}`);
  }

  run(command: string, args: string[], { env, input, cwd = '.' }: RunOptions = {}): Outcome {
    const { status, stdout, stderr } = spawnSync(command, args, {
      cwd: this.path(cwd),
      env: { ...CLEAN_ENV, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    return { status, stdout, stderr, output: `${stdout}${stderr}` };
  }

  /** runs the built command */
  cli(...args: string[]): Outcome {
    return this.cliWith({}, ...args);
  }

  cliWith(options: RunOptions, ...args: string[]): Outcome {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  /** a `sync` that must succeed */
  sync(...flags: string[]): this {
    const { status, output } = this.cli('sync', ...flags);
    if (status !== 0) throw new Error(`sync failed: ${output}`);
    return this;
  }

  git(...args: string[]): Outcome {
    return this.run('git', args);
  }

  commitAll(message = 'work'): this {
    this.git('add', '-A');
    this.git('commit', '-qm', message, '--no-verify');
    return this;
  }
}
