import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRODUCT, TestProject } from '../../harness/TestProject';

const CONFIG = 'rhachet-hooks.config.ts';

test('the example config works as copied', () => {
  const example = readFileSync(join(PRODUCT, 'examples/hooks-as-code', CONFIG));
  const project = new TestProject().installProduct().write(CONFIG, example);
  const events = [
    { type: 'file:delete', path: project.path('src/generated/api.ts') },
    { type: 'file:delete', path: project.path('src/api.ts') },
    { type: 'shell:before', command: 'npm publish' },
    { type: 'shell:before', command: 'npm test' },
    { type: 'session:start' },
  ];
  const script = `import { HookEngine, loadConfig } from 'rhachet-hooks';
    const engine = new HookEngine(await loadConfig());
    const results = ${JSON.stringify(events)}.map((event) => engine.emit(event, { name: 'test' }));
    console.log(JSON.stringify(await Promise.all(results)));`;
  expect(JSON.parse(project.run(process.execPath, ['--input-type=module', '-e', script]).stdout)).toEqual([
    [{ blocked: true, reason: expect.stringContaining('is generated') }],
    [],
    [{ blocked: true, reason: expect.stringContaining('CI publishes') }],
    [],
    [{ context: expect.stringContaining('npm test') }],
  ]);
});
