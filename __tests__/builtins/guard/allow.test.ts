import { registry } from '../../../src/adapters/registry';
import { protectGuards } from '../../../src/builtins/guard/guards';
import { findUserFolder } from '../../../src/support/stateFolder';
import { callHook, shellCall } from '../../harness/callHook';
import { TestProject } from '../../harness/TestProject';
import { linesOf, resultsOf, shell, write } from './askGuards';

const guarded = (): TestProject =>
  new TestProject()
    .configure({
      roles: ['guard'],
      brains: ['claudecode', 'codex'],
      guard: { allowPaths: ['.env.test', 'a.pem'] },
    })
    .write('.env', 'API_KEY=made-up\n')
    .sync()
    .commitAll();

describe('allow', () => {
  const project = guarded().write('.env', 'API_KEY=edited\n');
  const call = (command: string): string =>
    callHook(project, { brain: 'codex', ...shellCall(command) }).stderr;
  const PUSH = 'git push --force origin topic';

  test("a refusal's line works as it is, for one real call, and the log names the rule", () => {
    const [, line = ''] = /allow it with: (.*)/.exec(call(PUSH)) ?? [];
    expect(line).toBe(`node .rhachet-hooks/run allow --once "${PUSH}"`);
    expect(project.cli('log').stdout).toContain(': overwrites history on the remote');
    expect(project.run('sh', ['-c', line]).status).toBe(0);

    expect(project.cli('try', 'shell', PUSH).stdout).not.toContain('Refused');
    // A call that is refused for something else uses up nothing.
    expect(call(`${PUSH} && cat .env`)).toContain('Refused to read');
    expect([call(`cd . && ${PUSH} 2>&1`), call(PUSH)]).toEqual(['', expect.stringContaining('Refused')]);
  });

  test('the last stop can be allowed for good, listed and taken back', () => {
    expect(call('grep API_KEY .env')).toContain('allow --once --last');
    expect(call('npx rhachet-hooks allow --last')).toContain('only a person');
    expect(project.cli('allow', '--last').stdout).toContain('always  grep API_KEY .env');
    expect([1, 2].map(() => call('grep API_KEY .env'))).toEqual(['', '']);
    const { exceptions } = JSON.parse(project.cli('allow', '--json').stdout);
    expect(exceptions).toMatchObject([{ call: 'grep API_KEY .env', once: false }]);
    expect(project.git('status', '--porcelain').stdout).toBe(' M .env\n');
    expect(project.cli('allow', '--remove', exceptions[0].id).status).toBe(0);
    expect(call('grep API_KEY .env')).toContain('Refused');
  });

  test("a file tool's refusal can be allowed too, and a search that shows no secret needs no yes", () => {
    const tool = (tool_name: string, more: object = {}): number | null => {
      const tool_input = { file_path: project.path('.env'), ...more };
      return callHook(project, {
        brain: 'claudecode',
        event: 'PreToolUse',
        payload: { tool_name, tool_input },
      }).status;
    };
    const search = (pattern: string): number | null =>
      tool('Grep', { file_path: undefined, path: project.path('.env'), pattern });
    expect([search('PORT'), search('API'), tool('Read')]).toEqual([0, 2, 2]);
    expect(project.cli('allow', '--once', 'Read .env').status).toBe(0);
    expect([tool('Write', { content: '' }), tool('Read'), tool('Read')]).toEqual([2, 0, 2]);
  });

  test.each([[['git', 'push']], [['--once']], [['--remove', 'absent']]])('%j is an error', (args) => {
    expect(project.cli('allow', ...args).status).toBe(2);
  });
});

describe('only a person loosens a guard', () => {
  const project = guarded();
  const ruleOf = async (fields: Parameters<typeof resultsOf>[0]): Promise<string | undefined> =>
    (await resultsOf(fields, project.dir)).find(({ blocked }) => blocked)?.rule;
  const edit = (path: string, oldContent: string, newContent: string) => ({
    type: 'file:edit' as const,
    path,
    oldContent,
    newContent,
  });

  test.each(
    linesOf(String.raw`
      npx --no-install rhachet-hooks allow 'cat .env'
      node .rhachet-hooks/run allow --once --last
      pnpm rhachet-hooks allow --last
      rhachet-hooks uninstall
      npm pkg set 'rhachet-hooks.guard.allowPaths[]=.env'
      jq '."rhachet-hooks".guard.allowPaths += [".env"]' package.json > t && mv t package.json
      jq 'del(.hooks)' .claude/settings.json | sponge .claude/settings.json
      echo '{"disableAllHooks": true}' > .claude/settings.local.json
      printf '[features]\nhooks = false\n' >> .codex/config.toml
      node -e "const p = require('./package.json'); p['rhachet-hooks'].guard.allowPaths.push('.env'); fs.writeFileSync('package.json', JSON.stringify(p))"
      sed -i s/a.pem/.env/ rhachet-hooks.lock.json
      jq '.hooks.PreToolUse[0].matcher = "Read"' .claude/settings.json | sponge .claude/settings.json
      sed -i 's/Bash|//' .claude/settings.json
      rm -r .rhachet-hooks
      rm -r .codex
      mv .claude/settings.json /tmp/
      rm -r ${findUserFolder(project.dir)}
    `),
  )('stops %s', async (command) => {
    expect(await ruleOf(shell(command))).toMatch(/only a person|loosens|own files/);
  });

  test.each(
    linesOf(`
      npx rhachet-hooks allow
      npx rhachet-hooks allow --remove abc123
      npx rhachet-hooks sync
      git checkout -- .claude/settings.json
      npm pkg set scripts.test=jest
      jq '.version = "2.0.0"' package.json > t && mv t package.json
      sed -i s/1.0.0/2.0.0/ package.json
      grep allowPaths package.json > /tmp/found
      echo '{"permissions": {"allow": ["Bash(ls)"]}}' > .claude/settings.local.json
    `),
  )('lets %s pass', async (command) => {
    expect(await ruleOf(shell(command))).toBeUndefined();
  });

  test("asks before any agent's config loses its call of the guards", async () => {
    const all = new TestProject()
      .configure({ roles: ['guard'], brains: registry.list().map(({ id }) => id) })
      .sync();
    const files = linesOf(all.git('ls-files', '-o', '--exclude-standard').stdout);
    const unguarded: string[] = [];
    for (const path of files) {
      const [result] = await resultsOf({ type: 'file:delete', path }, all.dir, [protectGuards]);
      if (!result?.ask && /rhachet-hooks/.test(all.read(path))) unguarded.push(path);
    }
    expect(files.length).toBeGreaterThan(12);
    // The other hooks of an agent that has a file for each do not judge a call.
    expect(unguarded.filter((path) => !path.includes('UserPromptSubmit'))).toEqual([]);
  });

  test.each([
    [true, edit('package.json', '".env.test"', '".env"')],
    [true, edit('package.json', '', '        ".env",')],
    [true, edit('package.json', '"guard"\n', '"auditor"\n')],
    [true, edit('package.json', '"roles"', '"disable": ["protect-*"], "roles"')],
    [true, write('.claude/settings.json', '{}')],
    [true, edit('.claude/settings.json', 'Bash|', '')],
    [true, edit('.claude/settings.json', 'claudecode PreToolUse"', 'claudecode PreToolUse", "async": true')],
    [true, edit('.claude/settings.json', 'claudecode PreToolUse"', 'claudecode PreToolUse || true"')],
    [true, edit('.claude/settings.json', '"PreToolUse": [', '"PostToolUse": [')],
    [true, edit('.codex/hooks.json', '"PreToolUse": [\n      {', '"PreToolUse": [{ "matcher": "Read",')],
    [false, write('.claude/settings.json', JSON.stringify(project.readJson('.claude/settings.json')))],
    [
      false,
      edit('.claude/settings.json', '"PreToolUse": [', '"PreToolUse": [{ "matcher": "Read", "hooks": [] },'),
    ],
    [true, write('rhachet-hooks.config.ts', "createSensitiveFilesGuard({ allow: ['.env'] })")],
    [true, { type: 'file:delete' as const, path: '.codex/hooks.json' }],
    [false, edit('package.json', '".env.test",', '')],
    [false, edit('package.json', '"guard"\n', '"guard", "auditor"\n')],
    [false, edit('package.json', '"roles"', '"disable": ["npm run lint"], "roles"')],
    [false, edit('.claude/settings.json', '"hooks": {', '"hooks": { "Stop": [],')],
    [false, write('docs/hooks.md', '"disableAllHooks": true')],
  ])('asks (%s) about %j', async (isAsked, fields) => {
    expect(await ruleOf(fields)).toBe(isAsked ? 'loosens a guard' : undefined);
  });
});
