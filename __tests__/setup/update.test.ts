import { createHash } from 'node:crypto';
import { chmodSync, cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openGitSnapshot } from '../../src/git/openGitSnapshot';
import { chooseNextVersion } from '../../src/roles/copies/chooseVersion';
import { formatSource, parseSource } from '../../src/roles/copies/parseSource';
import { planUpdate } from '../../src/setup/copies/planUpdate';
import { PRODUCT, type TestProject } from '../harness/TestProject';
import { add, COPY, fire, newRepository, newSource, refusing, release, statusOf, urlOf } from './sourceKit';

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

const refuse = (source: TestProject, word: string): TestProject =>
  source.write('roles/safety/gate.sh', refusing(word));

describe('a source', () => {
  test.each([
    ['github:acme/roles', 'https://github.com/acme/roles.git', '', null],
    ['github:acme/roles/a/b#feature/x', 'https://github.com/acme/roles.git', 'a/b', 'feature/x'],
    ['https://git.test/a/b.git//c#v1', 'https://git.test/a/b.git', 'c', 'v1'],
    ['git@git.test:a/b.git//c d', 'git@git.test:a/b.git', 'c d', null],
    ['ssh://git@git.test:22/a.git', 'ssh://git@git.test:22/a.git', '', null],
    ['file:///my repos/a//b', 'file:///my repos/a', 'b', null],
  ])('%s is read, and spelt as it was typed', (text, url, folder, ref) => {
    expect(parseSource(text)).toMatchObject({ url, folder, ref });
    expect(formatSource(parseSource(text))).toBe(text);
  });

  test('its credentials are not recorded', () =>
    expect(formatSource(parseSource('https://me:t0ken@git.test/a.git//b'))).toBe(
      'https://git.test/a.git//b',
    ));

  test.each([
    ['--upload-pack=false', /not a source/],
    ['ext::false', /not a source/],
    ['ssh://-oProxyCommand=false/a', /not a source/],
    ['acme/roles', /not a source/],
    ['../roles', /is a path/],
    ['github:acme/roles/../x', /outside/],
    ['https://github.com/acme/roles/tree/main/a', /web page/],
  ])('%s is refused', (text, message) => expect(() => parseSource(text)).toThrow(message));
});

describe('a tag', () => {
  const tags = 'v1 v2 v1.2.0 v1.9.0 v1.10.0 v1.11.0-rc.1 v2.0.0 a@1.0.0 a@1.1.0 b-v1.0.0 b-v1.3.0 stable';
  const refs = new Map(tags.split(' ').map((tag) => [`refs/tags/${tag}`, tag]));
  test.each([
    ['v1.2.0', 'v1.10.0', 'v2.0.0'],
    ['v1.11.0-rc.1', undefined, 'v2.0.0'],
    ['v2.0.0', undefined, undefined],
    ['v1', undefined, 'v2'],
    ['a@1.0.0', 'a@1.1.0', 'a@1.1.0'],
    ['b-v1.0.0', 'b-v1.3.0', 'b-v1.3.0'],
    ['stable', undefined, undefined],
  ])('%s moves to %s, and under --latest to %s', (ref, ...wanted) => {
    const input = {
      source: parseSource('github:a/b'),
      pin: { ref, commit: ref, pinnedTo: 'tag' },
      refs,
    } as const;
    expect([false, true].map((isLatest) => chooseNextVersion({ ...input, isLatest }).next?.ref)).toEqual(
      wanted,
    );
  });
});

describe('update', () => {
  test('it stays in the major, shows the code, and carries removals and run bits', () => {
    const source = newSource((source) => source.write('roles/safety/old', '').write('roles/safety/tool', ''));
    const project = add(newRepository(), urlOf(source));
    chmodSync(source.remove('roles/safety/old').path('roles/safety/tool'), 0o755);
    release(refuse(source, 'beta'), 'v1.10.0', 'Refuse beta');
    release(refuse(source, 'gamma'), 'v2.0.0');
    const inodeOfUnchanged = (): number => statSync(project.path(`${COPY}/.gitattributes`)).ino;
    const inode = inodeOfUnchanged();

    expect(project.cli('update').stdout).toMatch(
      /v1\.0\.0.* → v1\.10\.0.*\n {2}- Refuse beta\n[\s\S]*\+.*beta[\s\S]*--latest/,
    );
    expect([fire(project, 'beta'), project.has(`${COPY}/old`)]).toEqual([[2], false]);
    expect(statSync(project.path(`${COPY}/tool`)).mode & 0o100).toBe(0o100);
    expect(inodeOfUnchanged()).toBe(inode);
    expect(project.cli('update', 'safety', '--latest').status).toBe(0);
    expect(fire(project, 'gamma')).toEqual([2]);
    expect(project.cli('update', 'safty').output).toMatch(/did you mean "safety"/);
  });

  test('it plans from a commit, and writes nothing', async () => {
    const source = newSource();
    const project = add(newRepository(), urlOf(source));
    source.write('other.txt', 'x').commitAll('Change another folder');
    release(refuse(source, 'beta'), 'v1.1.0', 'Refuse beta');
    const plan = await planUpdate({
      snapshot: openGitSnapshot({ root: project.dir, source: { revision: 'HEAD' } }),
    });
    expect(plan.updates).toMatchObject([
      {
        name: 'safety',
        from: { ref: 'v1.0.0' },
        to: { ref: 'v1.1.0' },
        subjects: ['Refuse beta'],
        isCut: false,
      },
    ]);
    expect(plan.changes).toContainEqual(
      expect.objectContaining({ path: `${COPY}/gate.sh`, after: refusing('beta'), executable: true }),
    );
    expect(statusOf(project)).toBe('');
  });

  test('add and update cut long code, and --full shows it', () => {
    const long = (word: string): string => `${refusing(word)}${`: ${word}\n`.repeat(80)}: last ${word}\n`;
    const source = newSource((source) => source.write('roles/safety/gate.sh', long('alpha')));
    const project = newRepository();
    expect(project.cli('add', urlOf(source), '--dry-run').stdout).toContain('which --full shows');
    expect(project.cli('add', urlOf(source), '--full').stdout).toContain('+: last alpha');
    release(source.write('roles/safety/gate.sh', long('beta')), 'v1.1.0');
    expect(project.cli('update', '--dry-run').stdout).toContain('which --full shows');
    expect(project.cli('update', '--full').stdout).toContain('+: last beta');
  });

  test("a plugin's changed command is shown as written, and a reworded declaration is no change", () => {
    const declare = (command: string): object => ({
      hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] },
    });
    const script = 'sh "$CLAUDE_PLUGIN_ROOT/stop.sh"';
    const plugin = newRepository()
      .write('stop.sh', 'true\n')
      .write('hooks/hooks.json', declare(script))
      .commitAll();
    const project = add(newRepository(), urlOf(plugin, ''));
    plugin.write('hooks/hooks.json', { description: 'new', ...declare(script) }).commitAll();
    expect(project.cli('update').stdout).toContain('✓ Nothing that runs has changed');
    plugin.write('hooks/hooks.json', declare(`ba${script}`)).commitAll();
    expect(project.cli('update').stdout).toMatch(/command: sh "\S+stop.sh" → bash "\S+"\n/);
  });

  test('a branch moves once its folder changes, and a commit never does', () => {
    const source = newSource();
    const project = add(newRepository(), urlOf(source, '//roles/safety'));
    add(
      project,
      urlOf(source, `//roles/safety#${source.git('rev-parse', 'HEAD').stdout.trim()}`),
      '--as',
      'fixed',
    );
    source.write('other.txt', 'x').commitAll();
    expect(project.cli('update').stdout).toMatch(
      /^nothing to update\nfixed is pinned to the commit \w{7}\. .* add .*roles\/safety"? --as fixed`\.\n$/,
    );
    refuse(source, 'beta').commitAll();
    expect(project.cli('update').status).toBe(0);
    expect(fire(project, 'beta')).toEqual([2, 0]);

    source.git('checkout', '-qb', 'side');
    source.write('other.txt', 'y').commitAll().git('checkout', '-q', '-');
    source.git('merge', '--no-ff', '--no-commit', 'side');
    refuse(source, 'gamma').commitAll('Merge, and change the gate on the way');
    expect(project.cli('update').status).toBe(0);
    expect(fire(project, 'gamma')).toEqual([2, 0]);
  });

  test.each([
    ['a tag that has moved', 'v1.0.0', '', /the tag v1\.0\.0 .* now names/],
    ['an edit', 'v1.1.0', 'gate.sh', /stays at v1\.0\.0.*edited \(gate\.sh\)/],
    ['a file of its own that the new version has too', 'v1.1.0', 'new', /would replace yours/],
  ])('it stops at %s', (_title, tag, written, message) => {
    const source = newSource();
    const project = add(newRepository(), urlOf(source));
    if (written) project.write(`${COPY}/${written}`, 'mine').commitAll();
    release(refuse(source, 'beta').write('roles/safety/new', 'theirs'), tag);
    const { status, output } = project.cli('update');
    expect(output).toMatch(message);
    expect([status === 0, statusOf(project)]).toEqual([false, '']);
  });

  test('it upgrades a runtime that no package pins', () => {
    const project = newRepository();
    cpSync(join(PRODUCT, '__tests__/fixtures/format-2'), project.dir, { recursive: true });
    // The fixture has none of the runtime's code, so each of its files gets a stand-in.
    project.editJson('.rhachet-hooks/manifest', ({ files }) => {
      for (const name of Object.keys(files)) {
        project.write(`.rhachet-hooks/${name}`, '// Generated by rhachet-hooks\n');
        files[name] = sha256(project.read(`.rhachet-hooks/${name}`));
      }
    });
    project.editJson('rhachet-hooks.lock.json', ({ runtime }) => {
      runtime.digest = sha256(project.read('.rhachet-hooks/manifest'));
    });
    expect(project.cli('update').stdout).toMatch(/^the runtime: 0\.2\.0 → /);
    expect(project.readJson('rhachet-hooks.lock.json').formatVersion).toBeGreaterThan(2);
    expect(project.cli('update').stdout).toMatch(/^nothing to update, since no role here was copied/);
  });
});
