// Holds the Action's requests, and the stand-in's replies, to GitHub's OpenAPI description.
import { readFileSync } from 'node:fs';
import Ajv from 'ajv';

const TEXT = readFileSync(new URL('../../fixtures/github-openapi.json', import.meta.url), 'utf8');

/** unknown fields are refused, so that a misspelt one is caught; a reply may leave out what the Action never reads */
const openSchemas = ({ isReply }) => {
  const spec = JSON.parse(TEXT, (key, value) => {
    if (isReply && key === 'required' && Array.isArray(value)) return undefined;
    if (isReply && value?.oneOf) return { ...value, oneOf: undefined, anyOf: value.oneOf };
    return value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;
  });
  return new Ajv({ strict: false, validateSchema: false }).addSchema(spec, 'github');
};

const schemas = { request: openSchemas({ isReply: false }), reply: openSchemas({ isReply: true }) };

const OPERATIONS = Object.entries(JSON.parse(TEXT).operations).map(([id, operation]) => ({
  ...operation,
  id,
  pattern: new RegExp(`^${operation.path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

/** the operation that a request calls, and the values in its path */
export const findOperation = ({ method, path }) => {
  const operation = OPERATIONS.find((each) => each.method === method && each.pattern.test(path));
  return operation && { operation, params: operation.pattern.exec(path).groups };
};

const validate = ({ ajv, id, part, value }) =>
  ajv.validate(`github#/operations/${id.replace('/', '~1')}/${part}`, value)
    ? []
    : [`${id} ${part}: ${JSON.stringify(ajv.errors)}`];

export const listRequestViolations = ({ id, query }, { url, fields }) => [
  ...[...url.searchParams.keys()].flatMap((name) => (query.includes(name) ? [] : `${id} takes no ${name}`)),
  ...validate({ ajv: schemas.request, id, part: 'request', value: fields }),
];

export const listReplyViolations = ({ id, replies }, { status, body }) =>
  status in replies
    ? validate({ ajv: schemas.reply, id, part: `replies/${status}`, value: JSON.parse(body) })
    : [`${id} never answers ${status}`];
