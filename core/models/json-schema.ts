import { z } from 'zod';

type Schema = Record<string, unknown>;

const BOUNDS = new Set(
  'minLength maxLength pattern minItems maxItems minimum maximum exclusiveMinimum exclusiveMaximum multipleOf'.split(
    ' ',
  ),
);

export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output' = 'output'): Schema {
  const { $schema, ...json } = z.toJSONSchema(schema, { io });
  return json;
}

/** The answer is held to its bounds all the same, when it is read. */
export function withoutBounds(schema: Schema): Schema {
  // A field that merely has such a name holds a schema, not a number or a text.
  const json = JSON.stringify(schema, (key, value: unknown) =>
    BOUNDS.has(key) && typeof value !== 'object' ? undefined : value,
  );
  return JSON.parse(json) as Schema;
}

export function hasBounds(schema: z.ZodType): boolean {
  const json = jsonSchemaOf(schema);
  return JSON.stringify(json) !== JSON.stringify(withoutBounds(json));
}
