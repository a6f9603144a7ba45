import fc from 'fast-check';
import { asCode, asProse, asRow, asTable } from '../../src/report/markdown/escape';
import { SETTINGS } from '../harness/TestProject';
import { listLiveParts, render } from './harness/markdown';
import { AUTOFIX, bootHooks, Repo } from './harness/Repo';

const bodyOf = ({ hub }: Repo): string => hub.pulls[0]?.body.replace(/<!-- rhachet-hooks \w+ -->/, '') ?? '';

describe('the body of the pull request', () => {
  test('has the versions, new commands first, the repairs in one line, the notices and the diff', async () => {
    const after = ['./a', './b'].map((command) => ({
      command,
      timeout: 'PT5S',
      filter: { what: 'Bash', when: 'after' },
    }));
    const repo = await Repo.create((dev) =>
      dev.useMechanic({ ...bootHooks('./gone', './slow'), onTool: after }),
    );
    const before = repo.hub.tipOf('main');
    repo.dev.write(SETTINGS, repo.dev.read(SETTINGS).replace('PostToolUse', 'PreToolUse'));
    repo.dev.editJson('package.json', (manifest) => {
      manifest.scripts = { 'prepare:rhachet': 'rhachet init --hooks --roles mechanic' };
    });
    const onBoot = [
      { command: './slow', timeout: 'PT30S' },
      { command: './new | tee log', timeout: 'PT5S' },
    ];
    await repo.upgrade({ onBoot, onTool: after }).push().fix({ payload: { before } });
    expect(bodyOf(repo)).toMatchSnapshot();
  });

  test('takes the earlier version from the lockfile, as of the last sync, where the checkout has history', async () => {
    const repo = await Repo.create();
    for (const version of ['1.0.5', '1.1.0', '1.2.0']) {
      const lock = { packages: { 'node_modules/rhachet-roles-acme': { version } } };
      repo.upgrade(bootHooks(`./${version}`), version).dev.depend('rhachet-roles-acme', '^1.0.0');
      repo.dev.write('package-lock.json', lock);
      if (version === '1.0.5') repo.dev.cli('sync');
      repo.push();
    }
    await repo.fix({ event: 'schedule', workspace: repo.checkOut('refs/heads/main', []) });
    expect(bodyOf(repo)).toContain('- `rhachet-roles-acme` `1.0.5` → `1.2.0`\n');
  });

  test('gives only the present version where history is gone', async () => {
    const repo = await Repo.drifted();
    await repo.fix({ payload: { before: 'f'.repeat(40) } });
    expect(bodyOf(repo)).toContain('- `rhachet-roles-acme` `1.1.0`\n');
  });

  test("fits GitHub's limit, and says wherever it cuts", async () => {
    const repo = await Repo.create();
    const long = `./long ${'x'.repeat(5000)} && ./tail`;
    const many = Array.from({ length: 2000 }, (_, index) => `./hook${index}`);
    const step = await repo
      .upgrade(bootHooks(long, ...many))
      .push()
      .fix();
    expect(step.outputs.operation).toBe('created');
    expect(bodyOf(repo)).toMatch(/x` \*\*… and 4017 more characters, not shown\*\*/);
    expect(bodyOf(repo)).toMatch(/more changes, which[\s\S]*```\n\n\*\*The diff is cut short here/);
    expect(step.log).toContain(long);
  });

  test('says so where an annotation cuts a command', async () => {
    const repo = await Repo.create();
    const step = await repo
      .upgrade(bootHooks('./old', 'x'.repeat(5000)))
      .push()
      .run();
    expect(step.commands[0]?.message).toMatch(/^x+ … and 4050 more characters, not shown\n/);
  });
});

describe("a role's text stays text", () => {
  test('in the log, annotations, summary, commit message and pull request', async () => {
    const nasty =
      '@octocat fixes #1 <img src=x> [a](http://example.test) a | b \\| ``` \n::set-output name=x::y\n##[error]z\r\u202e';
    const repo = await Repo.create();
    const onTool = [{ command: './guard', timeout: 'PT5S', filter: { what: '@octocat|<b>' } }];
    repo.dev.installRoles('acme', { mechanic: { ...bootHooks('./old'), onTool } }).cli('sync');
    repo
      .push()
      .upgrade({ ...bootHooks(nasty), onTool: [{ command: './guard', timeout: 'PT5S' }], [nasty]: [] });
    const step = await repo.push().fix();

    expect(step.status).toBe(0);
    expect(new Set(step.commands.map(({ name }) => name))).toEqual(
      new Set(['add-mask', 'warning', 'notice']),
    );
    expect(step.log + step.summary + bodyOf(repo)).not.toMatch(/[\r\u202e]/);
    expect(bodyOf(repo)).toContain('@octocat fixes #1');
    expect(listLiveParts(bodyOf(repo))).toEqual([]);
    expect(listLiveParts(step.summary.replace(`${repo.hub.pulls[0]?.html_url}`, ''))).toEqual([]);
    expect(repo.git('log', '-1', '--format=%B', AUTOFIX)).not.toMatch(/octocat|acme/);
  });

  test('in an error, where a package throws it', async () => {
    const repo = await Repo.create();
    repo.dev.write(
      'node_modules/rhachet-roles-acme/index.js',
      "throw new Error('@octocat <b>\\r::warning::x')",
    );
    const step = await repo.run();
    expect(step.commands).toMatchObject([{ name: 'error', message: expect.stringContaining('@octocat') }]);
    expect(listLiveParts(step.summary)).toEqual([]);
  });

  test('in a table cell, whatever it is made of', () => {
    const parts = [...'`|\\ \n\t*_~<>[]()!&.:$', '@a', '#1', 'GH-1', 'www.a.com', 'a@b.com', '<b>', 'word'];
    const texts = fc.array(fc.constantFrom(...parts), { size: 'medium' }).map((each) => each.join(''));
    const property = fc.property(texts, (text) => {
      const table = asTable({
        headings: ['a', 'b', 'c'],
        rows: [asRow([asCode(text), asProse(text), 'end'])],
      });
      expect(listLiveParts(table)).toEqual([]);
      expect(render(table)).toContain('<td>end</td>');
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });
});
