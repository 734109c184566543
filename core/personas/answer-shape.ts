import { z } from 'zod';

type Schema = z.core.JSONSchema.BaseSchema;

function shapeOf(schema: Schema): string {
  const { type, properties = {}, items, enum: values, anyOf, description } = schema;
  if (anyOf) return anyOf.map(shapeOf).join(' | ');
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (type === 'array') return `[${shapeOf(items as Schema)}]`;
  if (type !== 'object') return description ? `${String(type)} (${description})` : String(type);
  const fields = Object.entries(properties).map(([name, field]) => `"${name}": ${shapeOf(field as Schema)}`);
  return `{${fields.join(', ')}}`;
}

/** An answer's schema, a field a line. It is a fraction of the JSON Schema's length, and a chat's input is limited. */
export function describeShape(schema: z.ZodType): string {
  const { properties = {} } = z.toJSONSchema(schema);
  const fields = Object.entries(properties).map(
    ([name, field]) => `    "${name}": ${shapeOf(field as Schema)}`,
  );
  return `{\n${fields.join(',\n')}\n  }`;
}
