import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { registry } from '../../src/adapters/registry';
import { CLEAN_ENV, newFolder, SETTINGS } from '../harness/TestProject';
import { AUTOFIX, bootHooks, Repo } from './harness/Repo';

const contentsOf = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.includes('node_modules'))
      .map(({ parentPath, name }) => [
        join(parentPath, name),
        readFileSync(join(parentPath, name), 'base64'),
      ]),
  );

describe('the commit', () => {
  test('report 17: holds the planned files only, and leaves the workspace and all of .git as found', async () => {
    const repo = await Repo.drifted();
    const workspace = repo.checkOut();
    const git = (...args: string[]): unknown => repo.dev.git('-C', workspace, ...args);
    writeFileSync(join(workspace, 'committed-by-a-step'), '');
    git('add', '-A');
    git('commit', '-qm', 'an earlier step');
    mkdirSync(join(workspace, '.github/workflows'), { recursive: true });
    writeFileSync(join(workspace, '.github/workflows/ci.yml'), 'staged');
    git('add', '-A');
    writeFileSync(join(workspace, 'package-lock.json'), '{}');
    writeFileSync(join(workspace, SETTINGS), '{"dirty":true}');
    mkdirSync(join(workspace, '.git/hooks'));
    writeFileSync(join(workspace, '.git/hooks/pre-push'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });

    const found = contentsOf(workspace);
    const RUNNER_TEMP = newFolder();
    expect((await repo.fix({ workspace, env: { RUNNER_TEMP } })).status).toBe(0);
    expect(repo.git('diff', '--name-only', 'main', AUTOFIX)).toBe(SETTINGS);
    expect(repo.git('show', `${AUTOFIX}:${SETTINGS}`)).not.toContain('dirty');
    expect(contentsOf(workspace)).toEqual(found);
    expect(readdirSync(RUNNER_TEMP)).toEqual([]);
  });

  test('is what `sync` makes, for every agent: files created, changed, deleted and executable', async () => {
    const brains = registry.list().map(({ id }) => id);
    const repo = await Repo.create((dev) => dev.installProduct().configure({ brains }));
    await repo
      .upgrade({ onTool: [{ command: './guard é', timeout: 'PT5S' }] })
      .push()
      .fix();
    repo.dev.cli('sync');
    repo.push('by-hand');
    expect(repo.git('diff', 'by-hand', AUTOFIX)).toBe('');
    expect(repo.git('diff', '--summary', '--no-renames', 'main', AUTOFIX)).toMatch(
      /create mode 100755[\s\S]*delete mode/,
    );
    expect(repo.hub.pulls[0]?.body.match(/^\*\*Added\*\* .*\.\/guard.*/gm)).toHaveLength(1);
  });

  test('writes through a link, and keeps the mode and line ends', async () => {
    const target = 'shared "é"/claude.json';
    const repo = await Repo.drifted((dev) => {
      dev.remove(SETTINGS).write(target, '{\r\n}\r\n', 0o755);
      symlinkSync(`../${target}`, dev.path(SETTINGS));
    });
    await repo.fix();
    repo.dev.cli('sync');
    expect(repo.push('by-hand').git('rev-parse', `${AUTOFIX}^{tree}`)).toBe(
      repo.git('rev-parse', 'by-hand^{tree}'),
    );
  });

  test('is made and updated from a sparse checkout that lacks most files', async () => {
    const big = Array.from({ length: 2000 }, (_, index) => `line ${index}\n`).join('');
    const repo = await Repo.drifted((dev) => dev.write('src/big.txt', big));
    const sparse = (): string => {
      const workspace = join(newFolder(), 'app');
      repo.dev.git(
        'clone',
        '-q',
        '--depth=1',
        '--sparse',
        '--filter=blob:none',
        `file://${repo.hub.gitDir}`,
        workspace,
      );
      symlinkSync(repo.dev.path('node_modules'), join(workspace, 'node_modules'));
      return workspace;
    };
    expect((await repo.fix({ workspace: sparse() })).outputs.operation).toBe('created');
    repo.upgrade(bootHooks('./newer'), '1.2.0').dev.write('src/big.txt', `${big}more\n`);
    expect(await repo.push().fix({ workspace: sparse() })).toMatchObject({
      verdict: '',
      outputs: { operation: 'updated' },
    });
    expect(repo.git('diff', '--name-only', 'main', AUTOFIX)).toBe(SETTINGS);
  });

  test('leaves out a config that git ignores, which would overwrite the copy of each teammate', async () => {
    const repo = await Repo.drifted((dev) =>
      dev
        .depend('rhachet-hooks', '*')
        .configure({ brains: ['claudecode', 'codex'] })
        .write('.gitignore', 'node_modules\n.codex\n'),
    );
    const step = await repo.fix();
    expect([step.status, step.summary]).toEqual([0, expect.stringContaining('git ignores it')]);
    expect(repo.git('diff', '--name-only', 'main', AUTOFIX)).toBe(`${SETTINGS}\nrhachet-hooks.lock.json`);
  });

  test('is not made where git ignores the only config, and the step says so', async () => {
    const repo = await Repo.drifted((dev) =>
      dev.configure({ brains: ['claudecode'] }).write('.gitignore', 'node_modules\n.claude\n'),
    );
    expect(await repo.fix()).toMatchObject({ status: 1, verdict: expect.stringContaining('git ignores it') });
    expect(repo.hub.tipOf(AUTOFIX)).toBe('');
  });

  test('is not made where the config belongs to a submodule', async () => {
    const repo = await Repo.drifted();
    repo.dev.git('rm', '-rq', '--cached', '.claude');
    repo.dev.git('init', '-q', '.claude');
    repo.dev.git('-C', '.claude', 'commit', '--allow-empty', '-m', 'start');
    const step = await repo.push().fix({ workspace: repo.dev.dir });
    expect(step).toMatchObject({
      status: 1,
      verdict: expect.stringContaining(`only \`sync\` can write ${SETTINGS}`),
    });
  });

  test("is not made where a supplier's brain has drifted, which only `sync` can write", async () => {
    const supplier = `exports.getBrainHooks = () => ({ slug: 'other', dao: {
      get: { one: async () => null, all: async () => [] }, set: { findsert() {}, upsert() {} }, del() {} } });`;
    const repo = await Repo.drifted();
    repo.dev
      .depend('rhachet-brains-other', '1.0.0')
      .write('node_modules/rhachet-brains-other/package.json', {
        name: 'rhachet-brains-other',
        version: '1.0.0',
      })
      .write('node_modules/rhachet-brains-other/index.js', supplier);
    const step = await repo.push().fix({ inputs: { brains: 'claudecode other' } });
    expect(step).toMatchObject({
      status: 1,
      verdict: expect.stringMatching(/only `sync` can write other.*\n.* sync/),
    });
    expect(repo.hub.requests).toEqual([]);
  });
});

describe('the token', () => {
  test('report 16: the input serves both git and the API, whatever token the checkout or the runner has stored', async () => {
    const repo = await Repo.drifted();
    const workspace = repo.checkOut();
    const HOME = newFolder();
    const stored = `[http "${repo.hub.url}/"]\nextraheader = AUTHORIZATION: basic ${btoa('x-access-token:stored')}\n`;
    for (const file of [join(workspace, '.git/config'), join(HOME, '.gitconfig')])
      appendFileSync(file, stored);
    const step = await repo.fix({ workspace, env: { HOME } });
    expect(step.outputs.operation).toBe('created');
    expect(step.summary).toContain('workflows do not start on this commit');
  });

  test('is in no log, summary, command line or environment of role code, even with every trace on', async () => {
    const repo = await Repo.drifted();
    const [bin, seen] = [newFolder(), join(newFolder(), 'seen')];
    const git = repo.dev.run('sh', ['-c', 'command -v git']).stdout.trim();
    writeFileSync(join(bin, 'git'), `#!/bin/sh\necho "$@" >> ${seen}\nexec ${git} "$@"\n`, { mode: 0o755 });
    appendFileSync(
      repo.dev.path('node_modules/rhachet-roles-acme/index.js'),
      `require('fs').appendFileSync(${JSON.stringify(seen)}, JSON.stringify(process.env));`,
    );
    const { token } = repo.hub;
    repo.hub.interceptions.push({
      match: /^POST .*pulls/,
      answer: () => ({ status: 400, body: `bad: ${token}` }),
    });
    const env = { PATH: `${bin}:${CLEAN_ENV.PATH}`, DEBUG: '*', GIT_TRACE_CURL: seen, GITHUB_TOKEN: token };
    const step = await repo.fix({ env: { ...env, GIT_TRACE_REDACT: '0' } });

    const all = step.log + step.summary + readFileSync(seen, 'utf8');
    for (const sign of ['push --porcelain', '"HOME"', 'Authorization', 'bad: ***'])
      expect(all).toContain(sign);
    const encoded = btoa(`x-access-token:${token}`);
    for (const secret of [token, encoded]) expect(all).not.toContain(secret);
    expect(step.commands).toContainEqual({ name: 'add-mask', properties: {}, message: encoded });
  });
});
