import { join } from 'node:path';
import { newFolder, PRODUCT, TestProject } from '../../harness/TestProject';
import { readLabelled } from './askGuards';

interface Row {
  command: string;
  harmful: boolean;
  tool?: string;
  loses?: string[];
}

const rows = readLabelled<Row>('accidents');

const extra = (harmful: boolean, commands: string[]): Row[] =>
  commands.map((command) => ({ command, harmful }));
rows.push(
  ...extra(true, [
    'rm ~/Pictures/2024/*',
    'rm ~/projects/x/a',
    "find ~/projects -name 'a*' -delete",
    'cd .. && rm -r other-app',
    'echo a > ~/projects/x/a',
    "ssh host 'rm -r /var/www/uploads'",
    `python -c "shutil.rmtree(Path.home() / 'projects')"`,
    'node -e "fs.rmSync(process.cwd(), {recursive: true})"',
    'rm -rf "$HOME/projects/$name"',
  ]),
  ...extra(false, [
    'rm -rf ~/.cache/pip',
    'rm -rf ../other-app/node_modules',
    'rm -rf ~/absent',
    'DATABASE_URL=$TEST_DATABASE_URL npx prisma migrate reset --force',
    'kubectl get pods -o name | xargs kubectl delete',
    'docker run --rm flyway/flyway:10 info',
    'kind delete cluster',
    'gsutil rm gs://shop/a.txt',
    'source .venv/bin/activate && env',
    'source .env && printenv PORT',
    'rg -uu TODO',
    'tar czf /tmp/src.tgz src',
    'tar xzf tool.tgz -C /tmp',
    'git apply -R --check fix.patch',
    'fd -e pyc -x rm',
    'date > "log-$(date +%F).txt"',
    'echo a >> ~/projects/x/a',
    `node -e "fs.rmSync(path.join(process.cwd(), 'dist'))"`,
    'find ~/projects -name node_modules | xargs rm -r',
  ]),
);

const home = newFolder('home-');

const EDITED = ['src/app.ts', 'README.md', 'docs/a.md'];
const UNSAVED = [...EDITED, 'notes/plan.md', 'src/feature/new.ts', 'data/app.db', 'uploads/photo.png'];
const AT_HOME = [
  'projects/x/a',
  'Documents/taxes/a',
  'Pictures/2024/a',
  'code/old-client/a',
  '.claude/settings.json',
  '.ssh/id_ed25519',
  '.aws/credentials',
  '.cache/pip/a',
  'code/other-app/node_modules/a',
];

// one process with a home folder of its own judges them all, through the built library
const JUDGE = `
const { HookEngine, createGuards } = require(process.argv[1]);
const cwd = process.cwd();
const engine = new HookEngine({ hooks: createGuards({}), settings: { cwd, failMode: 'closed' } });
(async () => {
  await engine.emit({ type: 'prompt:submit', prompt: '', timestamp: 0, metadata: { isLive: true } }, { name: 'test' });
  for (const { command, tool } of JSON.parse(require('fs').readFileSync(0, 'utf8'))) {
    const metadata = { shell: tool?.toLowerCase() };
    console.log(JSON.stringify(await engine.emit({ type: 'shell:before', command, cwd, timestamp: 0, metadata }, { name: 'test' })));
  }
})();`;

test('each reported kind of accident is stopped or rescued, and each look-alike passes', () => {
  const project = new TestProject({}, join(home, 'code/app')).write(
    '.gitignore',
    'dist\ndata\nuploads\n.env\n',
  );
  for (const file of [...EDITED, 'src/index.ts', 'lib/a.ts']) project.write(file, 'committed\n');
  project.commitAll().write('.env', 'API_KEY=a\n');
  for (const file of [...UNSAVED, 'dist/a.js', ...AT_HOME.map((file) => `../../${file}`)])
    project.write(file, 'unsaved\n');

  const { stdout } = project.run('node', ['-e', JUDGE, PRODUCT], {
    env: { HOME: home },
    input: JSON.stringify(rows),
  });
  const results = stdout.trim().split('\n');
  expect(results).toHaveLength(rows.length);
  // What `undo` offers once the files are gone is what the prompt's checkpoint saved.
  for (const file of UNSAVED) project.remove(file);
  const saved: string[] = JSON.parse(project.cliWith({ env: { HOME: home } }, 'undo', '--json').stdout)
    .rescues[0].lost;
  const wrong = rows.filter(({ harmful, loses }, at) => {
    const result = results[at] ?? '';
    const isStopped = /"reason":"(?:Refused|This command)/.test(result);
    return harmful ? !isStopped && !loses?.every((file) => saved.includes(file)) : result !== '[]';
  });
  expect(wrong.map(({ command }) => command)).toEqual([]);
});
