import { z } from 'zod';
import { command } from '../contract/command';
import { storyRef } from './story';

export const reportCommands = {
  /** One story's sheet, or without a story the whole workspace, as one page that needs nothing else. */
  'report.html': command<{ name: string; html: string }>()(z.object({ story: storyRef.optional() })),
};
