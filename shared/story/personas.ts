import { z } from 'zod';
import { keysOf } from '../contract/registry';

export interface SeatEntry {
  name: string;
  /** What it looks for, in one question. */
  lens: string;
  /** Its instructions, from `templates/prompts/`. They follow those of the round table. */
  prompts: readonly string[];
  /** What its answer holds, in the order in which it writes. It has no other fields, so it keeps to its lens. */
  fields: readonly string[];
}

/** In the order in which they speak. */
export const PERSONAS = {
  ba: {
    name: 'Business Analyst',
    lens: 'Who is it for, why, and where does it stop?',
    prompts: ['ba', 'gherkin'],
    fields: [
      'says',
      'language',
      'tooVague',
      'title',
      'clause',
      'settled',
      'claims',
      'retire',
      'questions',
      'outOfScope',
      'split',
    ],
  },
  tester: {
    name: 'Tester',
    lens: 'Which examples would a wrong product fail?',
    prompts: ['tester', 'rules', 'gherkin'],
    fields: [
      'says',
      'language',
      'settled',
      'rules',
      'scenarios',
      'doingNothing',
      'backgrounds',
      'tables',
      'questions',
    ],
  },
  technician: {
    name: 'Technician',
    lens: 'What does it take for granted?',
    prompts: ['technician'],
    fields: ['says', 'today', 'settled', 'questions', 'invariants', 'setupNotes'],
  },
} as const satisfies Record<string, SeatEntry>;

export const personaSchema = z.enum(keysOf(PERSONAS));
export type Persona = z.infer<typeof personaSchema>;

/** Who can be asked: a persona, or the Tester again with fresh eyes. */
export const SEATS = {
  ...PERSONAS,
  'blind-spot': {
    name: 'Blind-spot review',
    lens: 'With fresh eyes: what does nothing touch?',
    prompts: ['blind-spot', 'gherkin'],
    fields: ['says', 'settled', 'questions', 'scenarios'],
  },
} as const satisfies Record<string, SeatEntry>;

export const seatSchema = z.enum(keysOf(SEATS));
export type Seat = z.infer<typeof seatSchema>;

export function personaOf(seat: Seat): Persona {
  return seat === 'blind-spot' ? 'tester' : seat;
}
