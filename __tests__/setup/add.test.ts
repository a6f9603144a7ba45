// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold the variables of hook commands.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { CLEAN_ENV, CLI, newFolder, SETTINGS, type TestProject } from '../harness/TestProject';
import {
  add,
  COPY,
  commandsOf,
  fire,
  newRepository,
  newSource,
  refusing,
  release,
  SAFETY,
  statusOf,
  urlOf,
} from './sourceKit';

const BINARY = new Uint8Array([0xff, 0xfe, 0, 13, 10]);

/** Clones into a path with a space, as someone would whose git converts line ends. */
const cloneOf = (project: TestProject): TestProject => {
  const dir = join(newFolder(), 'my clone');
  project.git('clone', '-q', '-c', 'core.autocrlf=true', '.', dir);
  return Object.assign(Object.create(project), { dir });
};

describe('given a role in another repository', () => {
  test('as a first command, it shows what will run, and then sets up every agent that is here', () => {
    const source = newSource();
    const project = newRepository().write('.codex/hooks.json', {}).write(SETTINGS, {});
    const { status, stdout } = project.cli('add', urlOf(source));
    expect(status).toBe(0);
    expect(stdout).toMatch(/no alpha here[\s\S]*created \.rhachet-roles\/safety\/: file:.* at v1\.0\.0/);
    expect(project.readJson('rhachet-hooks.json')).toEqual({
      roles: [`./${COPY}`],
      brains: ['claudecode', 'codex'],
    });
    expect(stdout).toContain('exclude .rhachet-roles/ from your other linters');
    expect(statusOf(project)).toMatch(/\.github\/workflows\//);
    expect(project.readJson(`${COPY}/.rhachet-origin.json`)).toMatchObject({
      formatVersion: 1,
      source: urlOf(source, '//roles/safety'),
      ref: 'v1.0.0',
      commit: source.git('rev-parse', 'HEAD').stdout.trim(),
      pinnedTo: 'tag',
      files: { 'gate.sh': project.git('hash-object', `${COPY}/gate.sh`).stdout.trim() },
    });
    expect([project.has('package.json'), project.has(`${COPY}/other.txt`)]).toEqual([false, false]);
  });

  test("the copy survives the team's ignore rules, line ends and a git that sees no run bits", () => {
    const source = newSource((source) => {
      source.write('roles/safety/lib/[a].log', 'x\n').write('roles/safety/logo.bin', BINARY);
      source
        .write('roles/safety/.gitattributes', '*.sh eol=crlf\n')
        .write('roles/safety/.gitignore', 'state\n');
      source.write('roles/safety/gate.test.js', '');
      symlinkSync('lib', source.path('roles/safety/linked'));
    });
    const project = newRepository()
      .write('.gitignore', '.rhachet-r*\nlib/\n*.log\n*.sh\n.env\n')
      .write('.gitattributes', '* text eol=crlf\n');
    project.git('config', 'core.fileMode', 'false');
    const clone = cloneOf(add(project, urlOf(source)));
    expect(clone.read(`${COPY}/gate.sh`)).toBe(refusing('alpha'));
    expect(clone.has(`${COPY}/gate.test.js`)).toBe(false);
    expect(clone.read(`${COPY}/linked/[a].log`)).toBe('x\n');
    expect([fire(clone, 'alpha'), fire(clone, 'beta')]).toEqual([[2], [0]]);
    expect(clone.cli('check').output).toMatch(/^✓[^\n]*\n$/);
    expect(clone.read('.prettierignore').trim()).toBe('.rhachet-roles/');
    // What a hook writes into its own folder is neither committed nor taken for an edit.
    clone.write(`${COPY}/.env`, 'A=1').write(`${COPY}/state`, '').write(`${COPY}/lib/__pycache__/a.pyc`, '');
    expect(statusOf(clone)).toBe('');
    expect(clone.cli('check').output).not.toMatch(/edited/);
  });

  test('it fetches one commit and only the folder, and runs nothing of the source', () => {
    const ran = join(newFolder(), 'ran');
    const source = newSource((source) => {
      source.write('old.txt', 'old').commitAll().remove('old.txt').write('other.txt', 'far away');
      source.write('roles/safety/code.role.js', `require('fs').writeFileSync('${ran}', '')`);
      source.write('roles/safety/gate.sh', `#!/bin/sh\ntouch ${ran}\n`);
    });
    // Git fails if it is asked for either of these objects.
    for (const name of ['HEAD~:old.txt', 'HEAD:other.txt']) {
      const id = source.git('rev-parse', name).stdout.trim();
      source.remove(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
    }
    const project = add(newRepository(), urlOf(source));
    expect(commandsOf(project)).toEqual([`"\${CLAUDE_PROJECT_DIR}/${COPY}/gate.sh"`]);
    expect(project.run('test', ['-e', ran]).status).toBe(1);
  });

  test('a second copy needs its own name, and the same source may be pinned anew', () => {
    const [source, other] = [newSource(), newSource()];
    const project = add(newRepository(), urlOf(source));
    expect(project.cli('add', urlOf(other)).output).toMatch(/is a copy of .* already[\s\S]*--as/);
    add(project, urlOf(other), '--as', 'second');
    release(source.write('roles/safety/gate.sh', refusing('beta')), 'v2.0.0');
    add(project, urlOf(source, '//roles/safety#v2.0.0'));
    expect(fire(project, 'beta')).toEqual([2, 0]);
  });

  test('a dry run writes nothing', () => {
    const project = newRepository();
    expect(project.cli('add', urlOf(newSource()), '--dry-run').stdout).toMatch(/would have created/);
    expect(statusOf(project)).toBe('');
  });
});

describe('given a bad source', () => {
  const source = newSource((source) => {
    for (const name of ['link', 'large', 'twins', 'invalid'])
      source.write(`${name}/a.role.json`, name === 'invalid' ? { hooks: {} } : SAFETY);
    symlinkSync('../other.txt', source.path('link/out'));
    source.write('large/data', new Uint8Array(21 * 2 ** 20)).write('twins/A.role.json', SAFETY);
    source.write('empty/a.role.json', { slug: 'empty' });
    const blob = source.git('hash-object', '-w', 'other.txt').stdout.trim();
    const lines = Array.from({ length: 5001 }, (_, at) => `100644 ${blob}\tmany/${at}.role.json\n`);
    source.commitAll().run('git', ['update-index', '--index-info'], { input: lines.join('') });
    source.git('commit', '-qm', 'many');
    source.git('branch', 'many');
  });
  const project = newRepository();

  test.each([
    ['/nowhere', /cannot be read: .*does not appear to be a git repository/],
    ['//roles/safty', /has no folder roles\/safty .*did you mean "roles\/safety"/],
    ['//roles/safety#v9', /has no tag or branch "v9"/],
    ['//roles/safety#--upload-pack=false', /has no tag or branch/],
    [`//roles/safety#${'1'.repeat(40)}`, /has no such commit/],
    ['//empty', /has no hooks/],
    ['//invalid', /slug/],
    ['//link', /the link out leaves the folder/],
    ['//large', /over the limit of 20 MB/],
    ['//many#many', /over the limit of 5,000 files/],
    ['//twins', /A\.role\.json and a\.role\.json/],
    ['', /cli\.js add file:.*\/\/roles\/safety/],
  ])('%s is refused, and nothing is written', (rest, message) => {
    const { status, output } = project.cli('add', urlOf(source, rest));
    expect({ status, output }).toEqual({ status: 2, output: expect.stringMatching(message) });
    expect(statusOf(project)).toBe('');
  });

  test('a private one asks for nothing, and its error has no password', async () => {
    const server = createServer((_request, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end(),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    for (const user of ['', 'me:hunter2@']) {
      const url = `http://${user}127.0.0.1:${(server.address() as AddressInfo).port}/roles.git`;
      const child = spawn(process.execPath, [CLI, 'add', url], { cwd: project.dir, env: CLEAN_ENV });
      const output = (await child.stderr.toArray()).join('');
      expect(output).toMatch(/is private and git has no credentials/);
      expect(output).not.toMatch(/hunter2/);
    }
    server.close();
  });
});

describe('given a Claude Code plugin', () => {
  const hook = (fields: object): object[] => [{ matcher: 'Bash', hooks: [{ type: 'command', ...fields }] }];
  const source = newRepository()
    .write('.claude-plugin/marketplace.json', {
      plugins: [
        { name: 'gate', source: './gate' },
        { name: 'prose', source: './prose' },
        { name: 'far', source: { source: 'github', repo: 'acme/far', ref: 'v2' } },
      ],
    })
    .write('prose/.claude-plugin/plugin.json', { name: 'prose' })
    .write('gate/.claude-plugin/plugin.json', {
      name: 'gate',
      hooks: { PreToolUse: hook({ command: 'sh', args: ['${CLAUDE_PLUGIN_ROOT}/gate.sh', '$HOME "x"'] }) },
    })
    .write('gate/hooks/hooks.json', {
      hooks: {
        PreToolUse: hook({ command: 'sh ${CLAUDE_PLUGIN_ROOT}/gate.sh > "${CLAUDE_PLUGIN_DATA}/log"' }),
        Stop: hook({ type: 'prompt', prompt: 'Done?' }),
      },
    })
    .write(
      'gate/gate.sh',
      `[ "\${1:-\\$HOME \\"x\\"}" = '$HOME "x"' ] || exit 9\n. "$CLAUDE_PLUGIN_ROOT/lib.sh"\n`,
    )
    .write('gate/lib.sh', refusing('alpha'))
    .write('gate/skills/a/SKILL.md', '')
    .commitAll();

  test('its marketplace lists each plugin with its command', () => {
    const { status, stdout } = newRepository().cli('add', urlOf(source, ''));
    expect(status).toBe(2);
    expect(stdout).toMatch(
      /far +node .* add "github:acme\/far#v2"\n.*no hooks.*prose\n.*\n +gate +.*\/\/gate\n/,
    );
  });

  test('its commands get their variables, and its other parts are named', () => {
    const project = newRepository();
    expect(project.cli('add', urlOf(source, '//gate')).stdout).toMatch(
      /is bound without a Stop hook \(its type is "prompt"\), its skills/,
    );
    const clone = cloneOf(project.commitAll());
    expect([fire(clone, 'alpha'), fire(clone, 'beta')].flat()).toEqual([2, 2, 0, 0]);
    expect(clone.read(SETTINGS)).not.toMatch(/\$\{CLAUDE_PLUGIN_\w+\}/);
    expect(clone.cli('check').output).toMatch(/^✓[^\n]*\n$/);
  });

  test('its entries step back only where Claude Code runs the plugin itself', () => {
    const project = add(newRepository(), urlOf(source, '//gate'));
    const env = { CLAUDE_CONFIG_DIR: project.path('home') };
    project.write('home/settings.json', { enabledPlugins: { 'gate@acme': true } });
    expect(fire(project, 'alpha', env)).toEqual([2, 2]);
    mkdirSync(project.path('home/plugins/data/gate-acme'), { recursive: true });
    expect(fire(project, 'alpha', env)).toEqual([0, 0]);
    project.write('.claude/settings.local.json', { enabledPlugins: { 'gate@acme': false } });
    expect(fire(project, 'alpha', env)).toEqual([2, 2]);
  });

  test('its data folder is filled in under any quotes, also where the home has a space', () => {
    const folders = ['${CLAUDE_PLUGIN_DATA}/.', "'${CLAUDE_PLUGIN_DATA}'", '"${CLAUDE_PLUGIN_DATA}"'];
    const PreToolUse = folders.flatMap((folder) => hook({ command: `test -d ${folder}` }));
    const plugin = newRepository().write('hooks/hooks.json', { hooks: { PreToolUse } });
    const project = add(newRepository(), urlOf(plugin.commitAll(), ''));
    expect(fire(project, 'alpha', { HOME: project.path('my home') })).toEqual([0, 0, 0]);
  });

  test('a doubtful hook goes by the command that is shown, and nobody is told to edit the copy', () => {
    const plugin = newRepository()
      .write('.claude-plugin/plugin.json', { name: 'loop' })
      .write('hooks/hooks.json', {
        hooks: {
          PreToolUse: [{ matcher: 'Read', hooks: [{ type: 'command', command: 'jq .transcript_path' }] }],
          Stop: hook({ command: 'jq .transcript_path' }),
        },
      })
      .commitAll();
    const project = newRepository();
    const { stdout } = project.cli('add', urlOf(plugin, ''), '--hooks', 'claudecode', 'codex');
    expect(stdout).toMatch(/cannot run: jq [\s\S]*suspect: `jq \.transcript_path` at Stop/);
    const { output } = project.commitAll().cli('check');
    expect(output).toMatch(/tell its author/);
    expect(stdout + output).not.toMatch(/export CLAUDE_PLUGIN_ROOT|"except"/);
    for (const key of ['allowBroken', 'disable']) {
      project.editJson('rhachet-hooks.json', (json) =>
        Object.assign(json, { [key]: ['jq .transcript_path'] }),
      );
      expect(project.sync().cli('check').output).not.toMatch(/suspect|matches no hook/);
    }
    expect(commandsOf(project, 'Stop')).toEqual([]);
  });

  test('one that lies in the repository can be named', () => {
    const project = cloneOf(source);
    expect(project.cli('init', '--roles', './gate', '--hooks', 'claudecode').status).toBe(0);
    expect(fire(project, 'alpha')).toEqual([2, 2]);
  });
});

describe('given a copy that is no longer wanted', () => {
  const source = newSource((source) => source.write('roles/safety/logo.bin', BINARY));
  const unnamed = (): TestProject =>
    add(newRepository(), urlOf(source)).write('rhachet-hooks.json', { roles: [], brains: ['claudecode'] });

  test('check reports it, and sync removes it', () => {
    const project = unnamed();
    expect(project.cli('check').output).toMatch(/settings no longer name/);
    project.sync();
    expect([project.has('.rhachet-roles'), project.has('.prettierignore')]).toEqual([false, false]);
  });

  test('pre-commit removes it from the commit and the folder', () => {
    const project = unnamed();
    project.git('add', '-A');
    expect(project.cli('pre-commit').status).toBe(0);
    expect([project.git('ls-files', COPY).stdout, project.has(COPY)]).toEqual(['', false]);
  });

  test('an edited one is a notice, and outlasts sync and uninstall', () => {
    const project = add(newRepository(), urlOf(source));
    // The first check fills the cache, which the edit must then outdate.
    expect(project.cli('check').output).not.toMatch(/edited/);
    project.write(`${COPY}/logo.bin`, 'mine');
    expect(project.cli('check')).toMatchObject({
      status: 0,
      output: expect.stringMatching(/edited \(logo\.bin\)/),
    });
    project.write('rhachet-hooks.json', { brains: ['claudecode'] }).sync();
    expect(project.cli('uninstall').output).toMatch(/edited .*so it stays/);
    expect([project.read(`${COPY}/logo.bin`), project.has(`${COPY}/gate.sh`)]).toEqual(['mine', true]);
  });

  test('a cached role follows an edit of its declaration', () => {
    const project = add(newRepository(), urlOf(source));
    expect(project.cli('check').status).toBe(0);
    project.write(`${COPY}/more.role.json`, {
      slug: 'more',
      hooks: { onBrain: { onStop: [{ command: 'true' }] } },
    });
    expect(project.cli('check').status).toBe(1);
    expect(project.sync().cli('check').status).toBe(0);
    project.write(`${COPY}/more.role.json`, { slug: 'more' });
    expect(project.cli('check').status).toBe(1);
  });

  test('uninstall leaves the repository as it was', () => {
    const project = newRepository().write('.prettierignore', 'dist\r\n').write(SETTINGS, '{}\n').commitAll();
    expect(project.cli('add', urlOf(source), '--hooks', 'claudecode', 'codex').status).toBe(0);
    expect(project.cli('uninstall').status).toBe(0);
    expect(statusOf(project)).toBe('');
  });

  test('a record of a newer format is left alone', () => {
    const project = unnamed().editJson(`${COPY}/.rhachet-origin.json`, (origin) => {
      origin.formatVersion = 2;
    });
    expect(project.cli('sync').output).toMatch(/format version 2/);
    expect(project.has(`${COPY}/gate.sh`)).toBe(true);
  });
});
