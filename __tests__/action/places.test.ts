import { CLAUDE, eventsOf, USUAL } from '../health/placeCases';
import { bootHooks, Repo } from './harness/Repo';

test("a plugin's dead hook fails the Action, with no role and no install", async () => {
  const repo = await Repo.create();
  repo.dev
    .remove('package.json')
    .remove('node_modules')
    .remove('.claude')
    .write(`p/${CLAUDE}`, { name: 'p' })
    .write(`p/${USUAL}`, { hooks: eventsOf('"$CLAUDE_PLUGIN_ROOT"/gone.sh') });
  const step = await repo.push().run({ inputs: { token: '' } });
  expect(step).toMatchObject({ status: 1, outputs: { broken: 'true' } });
  expect(step.commands[0]).toMatchObject({ name: 'error', properties: { file: `p/${USUAL}` } });
});

test('a release of a role package that lacks its script fails the Action', async () => {
  const repo = await Repo.create();
  repo.upgrade(bootHooks('"$CLAUDE_PROJECT_DIR"/node_modules/rhachet-roles-acme/gone.sh'));
  repo.dev.sync();
  const step = await repo.push().run({ inputs: { token: '' } });
  expect(step).toMatchObject({ status: 1, outputs: { drift: 'false', broken: 'true' } });
  expect(step.summary).toContain('lacks `gone.sh`');
});
