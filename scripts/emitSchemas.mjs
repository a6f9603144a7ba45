// Writes a JSON Schema for each file that users edit, from the validator that reads that file.
import { mkdirSync, writeFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { loadSource } from './loadSource.mjs';

const SOURCE = `
  export { SECONDS_PER_UNIT } from './src/domain/DeclaredRole';
  export { roleSchema } from './src/roles/parseRole';
  export { settingsSchema } from './src/roles/readSettings';
  export { testFileSchema } from './src/trial/testFileSchema';
`;

/** Each event has a schema of its own for its hooks, and most of them come out alike. */
const mergeDefinitions = ({ $defs = {}, ...schema }) => {
  const texts = Object.values($defs).map((each) => JSON.stringify(each));
  const unique = [...new Set(texts)];
  const text = JSON.stringify(schema).replace(
    /#\/\$defs\/(\w+)/g,
    (_all, name) => `#/definitions/hooks${unique.indexOf(JSON.stringify($defs[name]))}`,
  );
  const definitions = Object.fromEntries(unique.map((each, at) => [`hooks${at}`, JSON.parse(each)]));
  return { ...JSON.parse(text), ...(unique.length > 0 && { definitions }) };
};

export const emitSchemas = (folder) => {
  const { SECONDS_PER_UNIT, roleSchema, settingsSchema, testFileSchema } = loadSource(SOURCE);
  const parts = Object.fromEntries(Object.keys(SECONDS_PER_UNIT).map((unit) => [unit, { type: 'number' }]));
  const duration = {
    anyOf: [
      { type: 'string', pattern: '^P' },
      { type: 'object', properties: parts, additionalProperties: false },
    ],
  };
  const config = {
    // An object is validated in two steps, and the second one has its keys.
    typeMode: 'output',
    // A rule that is a function, such as whether a regex compiles, is left to the validator.
    errorMode: 'ignore',
    // The one value that a function parses is a timeout.
    overrideAction: ({ valibotAction }) => (valibotAction.type === 'raw_transform' ? duration : undefined),
  };

  mkdirSync(folder, { recursive: true });
  for (const [name, title, validator] of [
    ['settings', 'The settings of rhachet-hooks', settingsSchema()],
    ['role', 'A role file of rhachet-hooks', roleSchema],
    ['test', 'The test cases of rhachet-hooks', testFileSchema()],
  ]) {
    const { $schema, ...schema } = mergeDefinitions(toJsonSchema(validator, config));
    writeFileSync(`${folder}/${name}.json`, `${JSON.stringify({ $schema, title, ...schema }, null, 2)}\n`);
  }
};
