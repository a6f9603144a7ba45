// biome-ignore-all lint/suspicious/noTemplateCurlyInString: A role's commands have variables in braces.
import { Repo } from './harness/Repo';

test("in a role's own repository, the step fails on a script that the role lacks", async () => {
  const repo = await Repo.create();
  const role = { slug: 'gate', hooks: { onBrain: { onStop: [{ command: 'sh ${ROLE_ROOT}/gate.sh' }] } } };
  for (const path of ['package.json', 'node_modules', '.claude']) repo.dev.remove(path);
  repo.dev.write('gate.role.json', role);
  expect(await repo.push().run()).toMatchObject({ status: 1, outputs: { broken: 'true' } });
  repo.dev.write('gate.sh', 'true\n');
  expect(await repo.push().run()).toMatchObject({ status: 0, outputs: { broken: 'false' } });
});
