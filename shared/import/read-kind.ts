import type { StoryKind } from '../story/ticket';
import { columnId } from './detect-columns';

const TYPE_COLUMN =
  /^(?:(?:issue|workitem|story|ticket|item)?type|kind|vorgangstyp|typedeticket|tipodeincidencia)$/;

// The trackers' own names for their types, as their translations have them.
const NAMES: [StoryKind, RegExp][] = [
  ['bug', /^(?:bug|defect|fehler|bogue|error|erro|バグ|缺陷|故障)$/u],
  [
    'task',
    /^(?:(?:sub|technical)?task|chore|spike|(?:unter)?aufgabe|(?:sous)?tache|(?:sub)?tare[af]a?|(?:サブ)?タスク|子?任务)$/u,
  ],
];

export function typeColumnOf(header: string[]): number {
  return header.findIndex((name) => TYPE_COLUMN.test(columnId(name)));
}

/** The kind that a ticket's type or labels name, also as `type: bug` or `kind/bug`. */
export function kindOf(...names: string[]): StoryKind | undefined {
  const words = names.map((name) =>
    name
      .replace(/^(?:type|kind)\s*[:/-]+/i, '')
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC')
      .replace(/\P{L}/gu, '')
      .toLowerCase(),
  );
  return NAMES.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}
