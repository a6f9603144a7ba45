import { readdirSync, statSync } from 'node:fs';
import { callHook, shellCall } from '../harness/callHook';
import { TestProject } from '../harness/TestProject';
import { AUTOFIX, bootHooks, Repo } from './harness/Repo';

const RUNTIME = '.rhachet-hooks';

/** a Python project, in sync for Claude Code alone, whose settings then ask for the guards in Codex too */
const wantingRuntime = async (gitignore = ''): Promise<Repo> => {
  const repo = await Repo.create((dev) =>
    dev
      .remove('package.json')
      .remove('node_modules')
      .write('.gitignore', gitignore)
      .write('team.role.json', { slug: 'team', hooks: { onBrain: bootHooks('true') } })
      .write('rhachet-hooks.json', { roles: ['./team.role.json'] }),
  );
  repo.dev.write('rhachet-hooks.json', {
    roles: ['./team.role.json', 'guard', 'auditor'],
    brains: ['claudecode', 'codex'],
  });
  return repo;
};

describe('in a project with no package.json and no install', () => {
  test.each(['a push', 'the API'])(
    'autofix brings the whole runtime by %s, and it guards a fresh clone',
    async (way) => {
      // patterns that match the runtime's names, which its own .gitignore overrules
      const repo = (await wantingRuntime('run\n*.lock\n*.json.bak\n.gitattributes\n')).push();
      if (way === 'the API') repo.hub.signatureRules.main = 'ruleset';
      expect(await repo.fix()).toMatchObject({ status: 0, outputs: { operation: 'created' } });

      const workspace = repo.checkOut(`refs/heads/${AUTOFIX}`);
      expect(await repo.run({ workspace })).toMatchObject({ status: 0, commands: [] });
      repo.dev.cli('sync');
      expect(repo.push('by-hand').git('diff', '--stat', 'by-hand', AUTOFIX)).toBe('');

      const clone = new TestProject({}, workspace).remove('package.json');
      expect(callHook(clone, { brain: 'codex', ...shellCall('git push --force') }).status).toBe(2);
    },
  );

  test('the log, summary, comment and report name its files, and show none of its code', async () => {
    const repo = await wantingRuntime();
    const pull = repo.openPull();
    const inputs = { comment: 'true', 'report-file': repo.dev.path('report') };
    const { log, summary } = await repo.fix(repo.jobFor(pull, { inputs }));
    repo.dev.cli('sync');
    const files = readdirSync(repo.dev.path(RUNTIME)).map((name) => `${RUNTIME}/${name}`);
    const sizeOf = (file: string): number => statSync(repo.dev.path(file)).size;
    const [largest = ''] = files.toSorted((a, b) => sizeOf(b) - sizeOf(a));
    for (const text of [log, summary, repo.hub.comments[0]?.body, repo.dev.read('report')]) {
      expect(files.filter((file) => !text?.includes(file))).toEqual([]);
      expect(text).toContain('+++ b/rhachet-hooks.lock.json');
      expect(text).not.toContain(`+++ b/${RUNTIME}`);
      expect(text?.length).toBeLessThan(sizeOf(largest));
    }
  });

  test('a runtime that someone edited is drift, and its pull request has no empty diff', async () => {
    const repo = await wantingRuntime();
    repo.dev.cli('sync');
    repo.dev.write(`${RUNTIME}/archive.lock`, '{}');
    await repo.push().fix();
    expect(repo.hub.pulls[0]?.body).toContain(`- replaced: \`${RUNTIME}/archive.lock\``);
    expect(repo.hub.pulls[0]?.body).not.toMatch(/```diff|mechanical/);
  });

  test('entries never come without their runtime, though git ignores its folder', async () => {
    const repo = (await wantingRuntime(`${RUNTIME}/\n`)).push();
    expect((await repo.fix()).summary).toContain('is ignored by git, so no hook runs in a new clone');
    expect(repo.git('diff', '--name-only', 'main', AUTOFIX)).toContain(`${RUNTIME}/run`);
  });
});
