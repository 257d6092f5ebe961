import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';

export function compileSchema(json: string): ValidateFunction {
  const schema = JSON.parse(json);
  const Validator = /draft-07/.test(schema.$schema) ? Ajv : Ajv2020;
  // Unknown keywords stay errors: a misspelt "required" would pass everything.
  return new Validator({ formats: fullFormats, strictTypes: false, strictTuples: false, logger: false }).compile(
    schema,
  );
}
