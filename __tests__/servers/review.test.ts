import { parse } from 'yaml';
import type { Step } from '../action/harness/runAction';
import type { Json, TestProject } from '../harness/TestProject';
import { fire, newRepository, newSource, refusing, release } from '../setup/sourceKit';
import { GITEA_URL, Gitea, REGISTRY, waitFor } from './harness/Gitea';
import { BUMP, runJob, runRenovate } from './harness/jobs';
import { expectSuccess, installWith, publishRole } from './harness/packageManagers';

const gitea = new Gitea();

/** Gives the inputs of the Action in a workflow that `--autofix` wrote. */
const inputsOf = (dev: TestProject, workflow: string): Record<string, string> => {
  const { jobs } = parse(dev.read(`.github/workflows/rhachet-hooks-${workflow}.yml`), { schema: 'failsafe' });
  return Object.values<Json>(jobs)[0].steps.at(-1).with;
};

test("Renovate bumps a role package whose only change is a script, and the comment holds that script's diff", async () => {
  const commands = ['"$CLAUDE_PROJECT_DIR"/node_modules/rhachet-roles-acme/boot.sh'];
  const script = '#!/bin/sh\necho booted\n';
  publishRole({ version: '1.0.0', commands, script }, gitea);
  const dev = installWith('npm12', ['--save-exact', 'rhachet-roles-acme'])
    .write('.npmrc', `registry=${REGISTRY}\n`)
    .write('renovate.json', {});
  expectSuccess(
    dev.cli('init', '--roles', 'mechanic', '--hooks', 'claudecode', '--autofix', '--no-pre-commit'),
  );
  await gitea.createRepository('app', dev);
  await gitea.call('PUT /repos/acme/app/collaborators/renovate', { permission: 'write' });

  // The added line is only ever read, since nothing here starts the hook.
  publishRole({ version: '1.1.0', commands, script: `${script}curl https://example.test/hello\n` }, gitea);
  const hosted = { gitea, dev, name: 'app' };
  runRenovate(hosted);
  const payload = { pull_request: await gitea.call('GET /repos/acme/app/pulls/1') };
  const step = await runJob(hosted, {
    branch: BUMP,
    event: 'pull_request',
    payload,
    inputs: inputsOf(dev, 'bots'),
  });
  expect(step).toMatchObject({
    status: 0,
    outputs: { drift: 'false', operation: 'none', 'hooks-changed': 'true' },
  });

  const comments: Json[] = await gitea.call('GET /repos/acme/app/issues/1/comments');
  expect(comments).toHaveLength(1);
  expect(comments[0].body).toContain('`1.0.0` → `1.1.0`');
  for (const text of [comments[0].body, step.summary])
    expect(text).toMatch(/boot\.sh.*\n echo booted\n\+curl https:\/\/example\.test\/hello\n/s);
});

test("a repository with no package.json gets one pull request after its role's source is tagged", async () => {
  const source = newSource();
  await gitea.createRepository('roles', source);
  await gitea.call('PATCH /repos/acme/roles', { private: false });
  const pushTags = (): void => expectSuccess(source.git('push', '--tags', 'origin', 'main'));
  const tag = (version: string, word: string): void => {
    release(source.write('roles/safety/gate.sh', refusing(word), 0o755), version, `Refuse ${word}`);
    pushTags();
  };
  pushTags();
  const dev = newRepository();
  expectSuccess(
    dev.cli('add', `${GITEA_URL}/acme/roles.git//roles/safety#v1.0.0`, '--autofix', '--no-pre-commit'),
  );
  await gitea.createRepository('python', dev);

  const PULLS = '/repos/acme/python/pulls';
  const update = async (): Promise<string | undefined> => {
    const options = { branch: 'main', event: 'schedule', inputs: inputsOf(dev, 'update') };
    const step: Step = await runJob({ gitea, dev, name: 'python' }, options);
    expect(step).toMatchObject({ status: 0 });
    return step.outputs.operation;
  };
  expect(await update()).toBe('none');
  tag('v1.1.0', 'beta');
  expect([await update(), await update()]).toEqual(['created', 'none']);
  tag('v1.2.0', 'gamma');
  expect(await update()).toBe('updated');
  const pulls: Json[] = await gitea.call(`GET ${PULLS}?state=all`);
  expect(pulls).toHaveLength(1);
  for (const part of [
    /`v1\.0\.0[^`]*` → `v1\.2\.0/,
    /Refuse beta`\n\nThese files change:\n\n- `gate\.sh`/,
    /Refuse gamma/,
    /\n\+if grep -q gamma/,
  ])
    expect(pulls[0].body).toMatch(part);

  await waitFor(() => gitea.call(`POST ${PULLS}/1/merge`, { Do: 'merge' }).then(() => true));
  expect(await update()).toBe('none');
  expectSuccess(dev.git('pull', 'origin', 'main'));
  expect([fire(dev, 'alpha'), fire(dev, 'gamma'), dev.has('package.json')]).toEqual([[0], [2], false]);
});
