import { z } from 'zod';
import { command, noInput, uploadSchema } from '../contract/command';
import type { Picture, StorySources } from '../sources/source';

/** All that the personas would read about a story now. */
export interface SourceList extends Omit<StorySources, 'pictures'> {
  pictures: string[];
  /** The repository's step wording and example scenarios, as they are sent. */
  steps: { count: number; text: string };
  glossary: { file: string; text: string } | null;
}

const story = z.string();

export const sourcesCommands = {
  'sources.list': command<SourceList>(
    'anyone',
    'Lists what the personas read about a story, with the text that is sent.',
  )(z.object({ story })),
  'sources.picture': command<Picture>(
    'anyone',
    'Gives one of a story’s pictures.',
  )(z.object({ story, file: z.string() })),
  /** All of the files are attached, or none. It is a person's, since an attachment can settle a question. */
  'sources.attach': command<{ files: string[] }>(
    'person',
    'Adds files to a story for the personas to read.',
  )(z.object({ story, files: z.array(uploadSchema).min(1), as: z.string().optional() })),
  /** A file is given by its name or its path. */
  'sources.detach': command<{ files: string[] }>(
    'person',
    'Removes attachments from a story.',
  )(z.object({ story, files: z.array(z.string()).min(1), as: z.string().optional() })),
  'sources.newSteps': command<Record<string, number[]>>(
    'anyone',
    'Gives, for each proposed scenario, the lines (from 0) of the steps that the repository does not have yet.',
  )(z.object({ story })),
  'sources.code': command<{ allowed: boolean }>(
    'anyone',
    'Says whether the Technician may read this workspace’s code.',
  )(noInput),
  'sources.allowCode': command<{ allowed: boolean }>(
    'person',
    'Gives or takes back consent for the Technician to read this workspace’s code.',
  )(z.object({ allowed: z.boolean() })),
};
