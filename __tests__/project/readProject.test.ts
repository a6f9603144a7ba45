import { InputError } from '../../src/domain/errors';
import type { Snapshot } from '../../src/domain/Snapshot';
import { openGitSnapshot } from '../../src/git/openGitSnapshot';
import { judgeHealth } from '../../src/health/judgeHealth';
import { toSurvey } from '../../src/hooks-sync/survey';
import { findProjectRoot } from '../../src/project/findProject';
import type { Project } from '../../src/project/Project';
import { readCommand } from '../../src/project/readCommand';
import { readProject } from '../../src/project/readProject';
import { readScripts } from '../../src/project/readScripts';
import { openFolder } from '../../src/support/folder';
import { SETTINGS, TestProject } from '../harness/TestProject';
import { handWritten, hooksOf, ROOT, SCRIPT } from '../health/healthKit';

const SOUND = hooksOf([`${ROOT}/hooks/ok.sh`]);

const folderOf = ({ dir }: TestProject): Snapshot => openFolder({ root: dir });
const headOf = ({ dir }: TestProject): Snapshot =>
  openGitSnapshot({ root: dir, source: { revision: 'HEAD' } });

const namesOf = async ({ hooks }: Project): Promise<string[]> =>
  (await hooks()).map(({ origin, name }) => `${origin} ${name}`);

test.each([
  ['the folder', folderOf],
  ['a commit', headOf],
])('each config of %s has one state', async (_source, open) => {
  const project = handWritten(SOUND)
    .write('.codex/hooks.json', { ...hooksOf(['true']), version: 1 })
    .write('.qwen/settings.json', '{ "hooks": { "command": 1, "command": 2 } }');
  project.run('ln', ['-s', 'nowhere', '.factory']);
  const configs = await (await readProject({ snapshot: open(project.commitAll()) })).listConfigs();

  const present = configs.filter(({ state }) => state !== 'absent');
  expect(present.map(({ file, state, faults }) => [file, state, ...faults.map(({ code }) => code)])).toEqual([
    [SETTINGS, 'sound'],
    ['.codex/hooks.json', 'discarded', 'config-stray-key'],
    ['.qwen/settings.json', 'unreadable', 'config-unreadable'],
    ['.factory', 'dead-link', 'config-dead-link'],
  ]);
  expect(configs.find(({ file }) => file === '.gemini/settings.json')?.state).toBe('absent');
});

test('two readings stand side by side, and each leads from a hook to the text and the mode of its script', async () => {
  const project = handWritten(SOUND).commitAll().remove('hooks/ok.sh').write('hooks/ok.sh', 'changed\n');
  const codeOf = async (snapshot: Snapshot): Promise<unknown[]> => {
    const hooks = await (await readProject({ snapshot })).hooks();
    const paths = hooks.flatMap((hook) => readCommand(hook).scripts.map(({ path }) => path));
    return [...(await readScripts({ snapshot, paths }))];
  };
  expect(await Promise.all([codeOf(headOf(project)), codeOf(folderOf(project))])).toMatchObject([
    [['hooks/ok.sh', { text: SCRIPT, isExecutable: true }]],
    [['hooks/ok.sh', { text: 'changed\n', isExecutable: false }]],
  ]);
});

test('a file is read and parsed once for the plan and for health, and so is a command', async () => {
  const folder = folderOf(handWritten(SOUND));
  const asked: string[] = [];
  const read: Snapshot['read'] = (path) => {
    asked.push(path);
    return folder.read(path);
  };
  const project = await readProject({ snapshot: { ...folder, read } });
  await judgeHealth(await toSurvey(project));
  expect(asked).toContain(SETTINGS);
  expect(asked).toEqual([...new Set(asked)]);

  const config = (await project.listConfigs()).find(({ file }) => file === SETTINGS);
  expect(config?.document).toBe(project.configs.files.document(SETTINGS));
  const [first, second] = [...(await project.hooks()), ...(config?.hooks ?? [])].map(readCommand);
  expect(first?.scripts).toHaveLength(1);
  expect(second).toBe(first);
});

describe('a reading holds its error, and still has the hooks that were synced', () => {
  const project = new TestProject()
    .write(SETTINGS, hooksOf(['echo mine']))
    .useMechanic({ onStop: [{ command: 'echo done' }] })
    .sync()
    .remove('node_modules');
  const HOOKS = ['declared echo done', 'hand-written echo mine'];

  test('where a role package is not installed', async () => {
    const reading = await readProject({ snapshot: folderOf(project) });
    expect(reading.error?.message).toContain('rhachet-roles-acme');
    expect(await namesOf(reading)).toEqual(HOOKS);
    await expect(toSurvey(reading)).rejects.toBe(reading.error);
  });

  test('but has none where no role is to be loaded', async () => {
    const reading = await readProject({ snapshot: folderOf(project), isSyncedOnly: true });
    expect([reading.error, await namesOf(reading)]).toEqual([null, HOOKS]);
  });

  test('where the settings cannot be read', async () => {
    const reading = await readProject({ snapshot: folderOf(project.write('package.json', '{')) });
    expect(reading.error?.file).toBe('package.json');
    expect(await namesOf(reading)).toEqual(HOOKS);
  });
});

// Tests may run as root, whom no mode keeps out, so the snapshot refuses in the system's place.
test.each(['.github/hooks', '.opencode/plugin'])(
  'where %s cannot be listed, health cannot tell',
  async (path) => {
    const folder = folderOf(handWritten(SOUND));
    const error = new InputError('it cannot be read', { code: 'unreadable', file: path });
    const list: Snapshot['list'] = (asked) => (asked === path ? Promise.reject(error) : folder.list(asked));
    await expect(judgeHealth(await readProject({ snapshot: { ...folder, list } }))).rejects.toBe(error);
  },
);

test.each([
  ['.gemini/settings.json', hooksOf(['node .rhachet-hooks/run gemini BeforeTool'])],
  ['.github/hooks/ours.json', hooksOf(['node .rhachet-hooks/run copilot PreToolUse'])],
  ['.opencode/plugin/rhachet-repo-acme.ts', '/**\n * author: repo=acme/role=mechanic\n */\n'],
])('an owned hook in %s marks its folder as the project, before a nearer package.json', (file, content) => {
  const project = new TestProject().write(`app/${file}`, content).write('app/lib/package.json', {});
  expect(findProjectRoot({ cwd: project.path('app/lib') })).toBe(project.path('app'));
});
