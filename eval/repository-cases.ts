import { readdirSync } from 'node:fs';
import { z } from 'zod';
import { gapSchema, readYaml } from './cases';

const KEY = 'answer-key.yaml';
const points = z.array(gapSchema.extend({ boundary: z.boolean().optional() })).default([]);

const plantedSchema = z.strictObject({
  table: z.boolean().default(false),
  gaps: points,
  contradictions: points,
  clashes: points,
  settled: points,
});
export type Planted = z.infer<typeof plantedSchema>;

const repositorySchema = z.strictObject({
  heldOut: z.boolean().default(false),
  authorities: z.array(z.string()),
  files: z.record(z.string(), z.string()),
  stories: z.record(z.string(), z.string()),
});

export interface RepositoryCase extends Omit<z.infer<typeof repositorySchema>, 'stories'> {
  name: string;
  draft: string;
  planted: Planted;
}

export function readRepositoryCases(): RepositoryCase[] {
  const key = readYaml(`repositories/${KEY}`, z.record(z.string(), plantedSchema));
  return readdirSync(new URL('repositories', import.meta.url))
    .filter((file) => file !== KEY)
    .flatMap((file) => {
      const { stories, ...repository } = readYaml(`repositories/${file}`, repositorySchema);
      return Object.entries(stories).map(([name, draft]) => {
        const planted = key[name];
        if (!planted) throw new Error(`The answer key has no entry for ${name}.`);
        return { ...repository, name, draft, planted };
      });
    });
}
