// Cuts the operations that the Action calls out of GitHub's OpenAPI description, whose package unpacks to 400 MB.
// Usage: node scripts/extractOpenApi.mjs <folder of @octokit/openapi>
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OPERATIONS = [
  'git/create-blob',
  'git/create-commit',
  'git/create-tree',
  'issues/add-labels',
  'issues/create-comment',
  'issues/list-comments',
  'issues/update-comment',
  'pulls/create',
  'pulls/list',
  'pulls/update',
  'repos/get-branch-rules',
  'users/get-authenticated',
];
const PROSE = ['description', 'title', 'example', 'examples', 'format', 'discriminator', 'default'];

const read = (file) => JSON.parse(readFileSync(join(process.argv[2], file), 'utf8'));
const { paths, components } = read('generated/api.github.com.json');
const $defs = {};

const follow = (item) => {
  const [, , kind, name] = item.$ref?.split('/') ?? [];
  return name ? components[kind][name] : item;
};

/** as plain JSON Schema, with no prose */
const convert = (schema) => {
  if (Array.isArray(schema)) return schema.map(convert);
  if (typeof schema !== 'object' || schema === null) return schema;
  if (schema.$ref) {
    const name = schema.$ref.split('/').at(-1);
    if (!(name in $defs)) {
      // taken first, as schemas refer to each other
      $defs[name] = null;
      $defs[name] = convert(follow(schema));
    }
    return { $ref: `#/$defs/${name}` };
  }
  const kept = Object.entries(schema).filter(
    ([key]) => !PROSE.includes(key) && !key.startsWith('x-') && (key !== 'nullable' || schema.type),
  );
  return Object.fromEntries(
    kept.map(([key, value]) => [key, key === 'properties' ? mapValues(value, convert) : convert(value)]),
  );
};

const mapValues = (record, map) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

const bodyOf = (item) => convert(follow(item).content?.['application/json']?.schema ?? {});

const operations = {};
for (const [path, methods] of Object.entries(paths))
  for (const [method, { operationId, parameters = [], requestBody, responses }] of Object.entries(methods))
    if (OPERATIONS.includes(operationId))
      operations[operationId] = {
        method: method.toUpperCase(),
        path,
        query: parameters.map(follow).flatMap((each) => (each.in === 'query' ? each.name : [])),
        request: bodyOf(requestBody ?? {}),
        replies: mapValues(responses, bodyOf),
      };

const source = `@octokit/openapi ${read('package.json').version}, MIT licence, copyright 2020 Octokit contributors`;
writeFileSync('__tests__/fixtures/github-openapi.json', `${JSON.stringify({ source, operations, $defs })}\n`);
