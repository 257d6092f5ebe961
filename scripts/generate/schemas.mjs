import * as z from 'zod';

export function toJsonSchema(validator, override) {
  return z.toJSONSchema(validator, { target: 'draft-7', io: 'input', override });
}

/** The assertions that may be written as a bare name. */
function bareAssertions({ ASSERTIONS, suiteFileSchema }) {
  return Object.keys(ASSERTIONS).filter((name) => suiteFileSchema.safeParse({ assert: [name] }).success);
}

/** Greenroom reads `42` or `true` as text where text is wanted, and as a key. */
function widenText({ jsonSchema }) {
  delete jsonSchema.propertyNames;
  if (jsonSchema.type === 'string' && !jsonSchema.enum) jsonSchema.type = ['string', 'number', 'boolean'];
}

/** One of the three files, with what the validators check in code spelled out, so that an editor can offer it. */
function fileSchema(title, validator, { BUILT_IN_DIMENSIONS, SIMILARITY }) {
  const { $schema, ...schema } = toJsonSchema(validator, widenText);
  schema.properties.dimensions.items.anyOf[0] = { enum: [...Object.keys(BUILT_IN_DIMENSIONS), SIMILARITY] };
  return { $schema, title, ...schema };
}

/** A suite repeats its assertions at three levels, and its settings at two. */
function suiteSchema(source) {
  const schema = fileSchema('A Greenroom suite (evals/*.yaml)', source.suiteFileSchema, source);
  const suite = schema.properties;
  const testCase = suite.cases.items.properties;
  const assertion = { anyOf: [suite.assert.items, { type: 'string', enum: bareAssertions(source) }] };
  for (const level of [suite, testCase, testCase.turns.items.properties]) {
    level.assert.items = { $ref: '#/definitions/assertion' };
  }
  for (const key of Object.keys(source.settingsShape)) testCase[key] = { $ref: `#/properties/${key}` };
  return { ...schema, definitions: { assertion } };
}

export function jsonSchemas(source) {
  const schemas = {
    // An empty greenroom.yaml is valid: it marks a project's folder.
    project: {
      ...fileSchema('A Greenroom project (greenroom.yaml)', source.projectFileSchema, source),
      type: ['object', 'null'],
    },
    agent: fileSchema('A Greenroom agent (greenroom.agent.yaml)', source.agentFileSchema, source),
    suite: suiteSchema(source),
  };
  return Object.fromEntries(
    Object.entries(schemas).map(([kind, schema]) => [
      `schemas/${kind}.schema.json`,
      `${JSON.stringify(schema, null, 2)}\n`,
    ]),
  );
}
