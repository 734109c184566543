import { z } from 'zod';
import { command } from '../contract/command';

export const errorsCommands = {
  'errors.log': command<null>(
    'person',
    'Adds an error of the page to the error log.',
  )(z.object({ name: z.string(), stack: z.string() })),
};
