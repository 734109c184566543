import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';

export const gapSchema = z.strictObject({
  like: z.string(),
  asks: z.array(z.string()),
  or: z.enum(['actor', 'benefit', 'split', 'table-gap', 'table-conflict', 'weak-outcome']).optional(),
});
export type Gap = z.infer<typeof gapSchema>;

export interface Case {
  name: string;
  draft: string;
  /** None in a sound story. */
  gaps: Gap[];
}

export function readYaml<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
  return schema.parse(parse(readFileSync(new URL(name, import.meta.url), 'utf8')));
}

export function readCases(): Case[] {
  const key = readYaml('answer-key.yaml', z.record(z.string(), z.array(gapSchema)));
  return Object.entries(readYaml('stories.yaml', z.record(z.string(), z.string()))).map(([name, draft]) => {
    const gaps = key[name];
    if (!gaps) throw new Error(`The answer key has no entry for ${name}.`);
    return { name, draft, gaps };
  });
}
