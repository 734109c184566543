import { z } from 'zod';
import { command } from '../contract/command';
import { storyRef } from './story';

export const reportCommands = {
  'report.html': command<{ name: string; html: string }>(
    'anyone',
    'Writes one story, or the whole workspace, as a page that needs nothing else.',
  )(z.object({ story: storyRef.optional() })),
};
