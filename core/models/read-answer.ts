import type { z } from 'zod';

function respell(data: unknown, path: PropertyKey[], allowed: unknown[]): void {
  type Node = Record<PropertyKey, unknown>;
  const parent = path.slice(0, -1).reduce((node, key) => node[key] as Node, data as Node);
  const key = path.at(-1);
  if (key === undefined) return;
  const written = String(parent[key]).toLowerCase();
  parent[key] = allowed.find((value) => String(value).toLowerCase() === written) ?? parent[key];
}

/** The validated answer, or else what is wrong with it. */
export function readAnswer<Schema extends z.ZodType>(
  text: string,
  schema: Schema,
): { value: z.output<Schema> } | { fault: string } {
  let data: unknown;
  try {
    // Some local models put their thinking or a code fence around the answer.
    data = JSON.parse(
      text
        .replace(/^\s*(<think>.*?<\/think>)?\s*(```(json)?)?/s, '')
        .trimEnd()
        .replace(/```$/, ''),
    );
  } catch {
    return { fault: text.trim() ? 'it is not valid JSON' : 'it is empty' };
  }
  // Servers do not guarantee the letter case of an enum's values.
  for (const issue of schema.safeParse(data).error?.issues ?? []) {
    if (issue.code === 'invalid_value') respell(data, issue.path, issue.values);
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return { value: parsed.data };
  const causes = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => `${path.join('.') || 'answer'}: ${message}`);
  return { fault: causes.join('; ') };
}
