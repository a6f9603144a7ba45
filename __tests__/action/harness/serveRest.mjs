// A stand-in for the REST calls that the Action makes, with the permissions, limits and errors that GitHub documents.
import { findOperation, listReplyViolations, listRequestViolations } from './openApi.mjs';
import { answerGraphql, createBlob, createCommit, createTree } from './serveGitData.mjs';

const MOST_BODY = 65_536;

const reply = (status, value, headers) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(value),
});
const fail = (status, message) => reply(status, { message });
const invalid = (message) =>
  reply(422, { message: 'Validation Failed', errors: [{ code: 'custom', message }] });

const page = (items, url) => {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', number + 1);
  const link = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return reply(200, items.slice((number - 1) * size, number * size), link);
};

const asPull = (pull) => ({ ...pull, labels: pull.labels.map((name) => ({ name })) });
const asComment = ({ number: _, ...comment }) => comment;

const listPulls = ({ url }, hub) => {
  const { state = 'open', base, head } = Object.fromEntries(url.searchParams);
  const matches = (pull) =>
    [pull.state, 'all'].includes(state) &&
    [pull.base.ref, undefined].includes(base) &&
    [`${hub.repository.split('/')[0]}:${pull.head.ref}`, undefined].includes(head);
  return page(hub.pulls.filter(matches).reverse().map(asPull), url);
};

const createPull = ({ fields: { head, base, title, body } }, hub) => {
  if (!hub.mayCreatePulls)
    return fail(403, 'GitHub Actions is not permitted to create or approve pull requests.');
  if (!title || !hub.tipOf(head) || !hub.tipOf(base)) return invalid('title, head or base is invalid');
  if (hub.pulls.some((pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base))
    return invalid(`A pull request already exists for acme:${head}.`);
  return reply(201, asPull(hub.addPull({ head, base, title, body })));
};

const updatePull = ({ id, fields }, hub) => reply(200, asPull(Object.assign(hub.pulls[id - 1], fields)));

const addLabels = ({ id, fields }, hub) => {
  const pull = hub.pulls[id - 1];
  pull.labels = [...new Set([...pull.labels, ...fields.labels])];
  return reply(200, []);
};

const listComments = ({ id, url }, hub) =>
  page(hub.comments.filter(({ number }) => number === id).map(asComment), url);

const createComment = ({ id, fields }, hub) => {
  hub.comments.push({ id: hub.comments.length + 1, number: id, user: hub.user, ...fields });
  return reply(201, asComment(hub.comments.at(-1)));
};

const updateComment = ({ id, fields }, hub) =>
  reply(200, asComment(Object.assign(hub.comments[id - 1], fields)));

const listRules = ({ url, params }, hub) =>
  page(
    hub.signatureRules[decodeURIComponent(params.branch)] === 'ruleset'
      ? [{ type: 'required_signatures' }]
      : [],
    url,
  );

const FORBIDDEN = fail(403, 'Resource not accessible by integration');

// each with the permission that it needs
const HANDLERS = {
  'pulls/list': [listPulls, 'pullRequests'],
  'pulls/create': [createPull, 'pullRequests'],
  'pulls/update': [updatePull, 'pullRequests'],
  'issues/add-labels': [addLabels, 'pullRequests'],
  'issues/list-comments': [listComments, 'pullRequests'],
  'issues/create-comment': [createComment, 'pullRequests'],
  'issues/update-comment': [updateComment, 'pullRequests'],
  'git/create-blob': [({ fields }, hub) => reply(201, createBlob(fields, hub)), 'contents'],
  'git/create-tree': [({ fields }, hub) => reply(201, createTree(fields, hub)), 'contents'],
  'git/create-commit': [({ fields }, hub) => reply(201, createCommit(fields, hub)), 'contents'],
  'repos/get-branch-rules': [listRules],
  'users/get-authenticated': [(_call, hub) => (hub.user.type === 'Bot' ? FORBIDDEN : reply(200, hub.user))],
};

/** GitHub follows an open pull request's branch, and closes the pull request when that is deleted */
const followBranches = (hub) => {
  for (const pull of hub.pulls.filter(({ state }) => state === 'open')) {
    const sha = hub.tipOf(pull.head.ref);
    if (sha) pull.head.sha = sha;
    else pull.state = 'closed';
  }
};

export const serveRest = ({ request, url, path, body }, hub) => {
  if (request.headers.authorization !== `token ${hub.token}`) return fail(401, 'Bad credentials');
  const fields = body.length > 0 ? JSON.parse(body) : {};
  if (url.href === hub.env.GITHUB_GRAPHQL_URL) return reply(200, answerGraphql(fields, hub));

  const { operation, params } = findOperation({ method: request.method, path }) ?? {};
  if (!operation)
    hub.violations.push(`${request.method} ${path} is no operation that scripts/extractOpenApi.mjs lists`);
  if (!operation || (params && `${params.owner}/${params.repo}` !== hub.repository))
    return fail(404, 'Not Found');
  hub.violations.push(...listRequestViolations(operation, { url, fields }));

  const [handle, permission] = HANDLERS[operation.id];
  const level = hub.permissions[permission];
  if (level === 'none' || (level === 'read' && request.method !== 'GET')) return FORBIDDEN;
  if (fields.body?.length > MOST_BODY)
    return invalid(`body is too long (maximum is ${MOST_BODY} characters)`);

  followBranches(hub);
  const id = Number(params?.pull_number ?? params?.issue_number ?? params?.comment_id);
  const answer = handle({ url, fields, params, id }, hub);
  hub.violations.push(...listReplyViolations(operation, answer));
  return answer;
};
