import { newFolder } from '../harness/TestProject';
import { startHub } from './harness/startHub.mjs';

// every test that uses `Repo` fails on a violation; this one shows that they are noticed
test.each([
  ['a misspelt field', 'POST', 'issues/1/comments', { body: 'x', bdy: 'x' }, /create-comment request.*bdy/],
  ['a missing field', 'POST', 'issues/1/comments', {}, /create-comment request.*required/],
  ['an unknown parameter', 'GET', 'pulls?perPage=1', undefined, /takes no perPage/],
  ['an unknown operation', 'GET', 'pull', undefined, /no operation/],
  ["a reply that is not GitHub's", 'GET', 'issues/1/comments', undefined, /list-comments replies.*string/],
])('the stand-in records %s', async (_name, method, path, fields, violation) => {
  const hub = await startHub({ folder: newFolder() });
  hub.comments.push({ id: 1, number: 1, user: hub.user, body: 5 as unknown as string });
  await fetch(`${hub.env.GITHUB_API_URL}/repos/${hub.repository}/${path}`, {
    method,
    headers: { authorization: `token ${hub.token}` },
    body: JSON.stringify(fields),
  }).finally(hub.close);
  expect(hub.violations[0]).toMatch(violation);
});
