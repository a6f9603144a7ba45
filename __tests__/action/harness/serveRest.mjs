// A stand-in for the REST calls that the Action makes, with the permissions, limits and errors that GitHub documents.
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

const listPulls = ({ url }, hub) => {
  const { state = 'open', base, head } = Object.fromEntries(url.searchParams);
  const matches = (pull) =>
    [pull.state, 'all'].includes(state) &&
    [pull.base.ref, undefined].includes(base) &&
    [`${hub.repository.split('/')[0]}:${pull.head.ref}`, undefined].includes(head);
  return page(hub.pulls.filter(matches).reverse(), url);
};

const createPull = ({ fields: { head, base, title, body } }, hub) => {
  if (!hub.mayCreatePulls)
    return fail(403, 'GitHub Actions is not permitted to create or approve pull requests.');
  if (!title || !hub.tipOf(head) || !hub.tipOf(base)) return invalid('title, head or base is invalid');
  if (hub.pulls.some((pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base))
    return invalid(`A pull request already exists for acme:${head}.`);
  return reply(201, hub.addPull({ head, base, title, body }));
};

const updatePull = ({ id, fields }, hub) => reply(200, Object.assign(hub.pulls[id - 1], fields));

const addLabels = ({ id, fields }, hub) => {
  const pull = hub.pulls[id - 1];
  pull.labels = [...new Set([...pull.labels, ...fields.labels])];
  return reply(200, []);
};

const listComments = ({ id, url }, hub) =>
  page(
    hub.comments.filter(({ number }) => number === id),
    url,
  );

const createComment = ({ id, fields }, hub) => {
  hub.comments.push({ id: hub.comments.length + 1, number: id, user: hub.user, ...fields });
  return reply(201, hub.comments.at(-1));
};

const updateComment = ({ id, fields }, hub) => reply(200, Object.assign(hub.comments[id - 1], fields));

// each with the fields that it takes, so that a misspelt one is caught
const ROUTES = {
  'GET /pulls': [listPulls],
  'POST /pulls': [createPull, 'head', 'base', 'title', 'body'],
  'PATCH /pulls/ID': [updatePull, 'title', 'body', 'state'],
  'POST /issues/ID/labels': [addLabels, 'labels'],
  'GET /issues/ID/comments': [listComments],
  'POST /issues/ID/comments': [createComment, 'body'],
  'PATCH /issues/comments/ID': [updateComment, 'body'],
};

export const serveRest = ({ request, url, path, body }, hub) => {
  const forbidden = fail(403, 'Resource not accessible by integration');
  if (request.headers.authorization !== `token ${hub.token}`) return fail(401, 'Bad credentials');
  if (path === '/user') return hub.user.type === 'Bot' ? forbidden : reply(200, hub.user);

  const rest = path.replace(`/repos/${hub.repository}`, '');
  const [handle, ...known] = ROUTES[`${request.method} ${rest.replace(/\d+/, 'ID')}`] ?? [];
  if (!handle) return fail(404, 'Not Found');
  const level = hub.permissions.pullRequests;
  if (level === 'none' || (level === 'read' && request.method !== 'GET')) return forbidden;

  const fields = body.length > 0 ? JSON.parse(body) : {};
  if (Object.keys(fields).some((name) => !known.includes(name))) return invalid('an unknown field');
  if (fields.body?.length > MOST_BODY)
    return invalid(`body is too long (maximum is ${MOST_BODY} characters)`);
  // GitHub follows an open pull request's branch, and closes the pull request when that is deleted
  for (const pull of hub.pulls.filter(({ state }) => state === 'open')) {
    const sha = hub.tipOf(pull.head.ref);
    if (sha) pull.head.sha = sha;
    else pull.state = 'closed';
  }
  return handle({ url, fields, id: Number(/\d+/.exec(rest)?.[0]) }, hub);
};
