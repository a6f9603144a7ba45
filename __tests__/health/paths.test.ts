import { judgeHealth } from '../../src/health/judgeHealth';
import { readFolder } from '../../src/project/readProject';
import { type Json, SETTINGS, TestProject } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, ROOT, SCRIPT } from './healthKit';

const DIR = ['$', '{CLAUDE_PROJECT_DIR}'].join('');
const project = handWritten({}).write('hooks/a.py', 'pass\n').write('hooks/a b.py', 'pass\n').commitAll();

const noticesOf = async (config: Json, file: string = SETTINGS): Promise<Json[]> => {
  const { notices } = await judgeHealth(await readFolder({ cwd: project.write(file, config).dir }));
  project.remove(file);
  return notices;
};

test.each([
  ['./hooks/ok.sh', `"${DIR}/hooks/ok.sh"`],
  ['python3 hooks/a.py --strict', `python3 "${DIR}/hooks/a.py" --strict`],
  ["python3 'hooks/a b.py'", `python3 "${DIR}/hooks/a b.py"`],
  ['"$PWD/hooks/ok.sh"', `"${DIR}/hooks/ok.sh"`],
  ['[ -x hooks/ok.sh ] && hooks/ok.sh', `[ -x "${DIR}/hooks/ok.sh" ] && "${DIR}/hooks/ok.sh"`],
  ['python3 $CLAUDE_PROJECT_DIR/hooks/a.py', 'python3 "$CLAUDE_PROJECT_DIR/hooks/a.py"'],
  ['ls $CLAUDE_PROJECT_DIR/*.md >> $CLAUDE_PROJECT_DIR/log', `ls ${ROOT}/*.md >> "$CLAUDE_PROJECT_DIR/log"`],
  ['hooks/ok.sh $CLAUDE_PROJECT_DIR', `"${DIR}/hooks/ok.sh" ${ROOT}`],
])('%s has one repair', async (from, to) => {
  const notices = await noticesOf(hooksOf([from]));
  expect([...new Set(notices.map(({ repair }) => repair?.to))]).toEqual([to]);
  expect(await noticesOf(hooksOf([to]))).toEqual([]);
});

test.each(['python3 hooks/a.py rules.json', "sh -c './hooks/ok.sh'", 'cd hooks && ./ok.sh'])(
  '%s needs more than a path, so its correction is only shown',
  async (command) => {
    const to = `cd "${DIR}" && ${command}`;
    const [notice] = await noticesOf(hooksOf([command]));
    expect(notice).toMatchObject({ code: 'path-relative', corrected: `"command": ${JSON.stringify(to)}` });
    expect([notice.repair, await noticesOf(hooksOf([to]))]).toEqual([undefined, []]);
  },
);

const RELATIVE = hooksOf(['./hooks/ok.sh']);

test.each<[string, Json, string?]>([
  ['the shell is kept at the root', { ...RELATIVE, env: { CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1' } }],
  ['cd is denied', { ...RELATIVE, permissions: { deny: ['Bash(cd:*)'] } }],
  ['the session has only started', hooksOf(['./hooks/ok.sh'], { event: 'SessionStart', matcher: 'startup' })],
  ['git finds the root', hooksOf(['cd "$(git rev-parse --show-toplevel)" && hooks/ok.sh'])],
  ["the agent's folder does not move", RELATIVE, '.codex/hooks.json'],
])('a relative path is fine where %s', async (_where, config, file = SETTINGS) => {
  expect(await noticesOf(config, file)).toEqual([]);
});

describe('a script that git ignores', () => {
  const codesOf = (ignored: string, script: string): string[][] => {
    const own = handWritten(hooksOf([`${ROOT}/${script}`]))
      .write('.gitignore', ignored)
      .write(script, SCRIPT, 0o755)
      .commitAll();
    const here = checkOf(own).notices;
    return [here, checkOf(own.remove(script)).notices].map((each) => each.map(({ code }: Json) => code));
  };

  test('is named, whether or not this checkout has it', () => {
    expect(codesOf('new.sh', 'hooks/new.sh')).toEqual([['script-ignored'], ['script-ignored']]);
  });

  test.each([
    ['dist', 'dist/hook.js'],
    ['.claude', '.claude/mine.sh'],
  ])('is not named where it is built, or its config is ignored too: %s', (ignored, script) => {
    expect(codesOf(ignored, script)).toEqual([[], []]);
  });
});

test('doctor fails where an unquoted variable meets a path with a space', () => {
  const top = new TestProject().remove('package.json');
  const codesIn = (folder: string): string[] => {
    top.write(`${folder}/ok.sh`, SCRIPT, 0o755).write(`${folder}/package.json`, {});
    top.write(`${folder}/${SETTINGS}`, hooksOf(['$CLAUDE_PROJECT_DIR/ok.sh']));
    const { checks } = JSON.parse(top.cli('doctor', '--json', '--cwd', folder).stdout);
    return checks.flatMap(({ status, code }: Json) => (status === 'problem' ? code : []));
  };
  expect([codesIn('my app'), codesIn('app')]).toEqual([['variable-unquoted'], []]);
});

test('a script in the home folder is in doubt, unless the repository is made to be copied there', () => {
  const project = handWritten(hooksOf(['~/hooks/ok.sh', '~/hooks/gone.sh'])).commitAll();
  expect(checkOf(project)).toMatchObject({
    tally: { suspect: 2, notJudged: 0 },
    notices: [
      { message: expect.stringContaining("the project's own hooks/ok.sh") },
      { code: 'personal-path' },
    ],
  });
  project.write('README.md', 'Copy this to `~/.claude`.\n').commitAll();
  expect(checkOf(project).tally).toMatchObject({ suspect: 1, notJudged: 1 });
});

test('an own path in a personal file that is committed asks for that file to leave git', () => {
  const project = handWritten(hooksOf(['/Users/sam/app/x.sh']), '.claude/settings.local.json').commitAll();
  expect(checkOf(project).notices).toMatchObject([
    {
      code: 'personal-path',
      message: expect.stringContaining('git rm --cached .claude/settings.local.json'),
    },
  ]);
});
