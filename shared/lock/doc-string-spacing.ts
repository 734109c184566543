import type { Step } from '@cucumber/messages';
import { escapeDocString } from '../gherkin/escape';
import { parseBlock } from '../gherkin/parse-scenario';
import { indented } from '../gherkin/print';
import { argumentsOf } from '../gherkin/step-data';
import { isSame } from './canonical';

// Space inside quotes is part of a value, and space between two words keeps them apart.
const PIECE = /"(?:[^"\\\n]|\\.)*"|[\p{L}\p{M}\p{N}_.+-]+|\S/gu;

/** Whether two values are the same, once their doc strings are read without their spacing. */
export function isSameButSpacing(one: unknown, other: unknown): boolean {
  const [first, second] = [one, other].map((whole) =>
    JSON.stringify(whole, (key, value: unknown) =>
      key === 'docString' ? String(value).match(PIECE) : value,
    ),
  );
  return first === second;
}

/** A doc string's approved content, and the same with other spacing. */
export type Respacing = [approved: string, now: string];

/** Each doc string of these steps, where the steps differ in nothing but the spacing of some. */
export function respacingsOf(approved: readonly Step[] = [], now: readonly Step[] = []): Respacing[] {
  const [was, is] = [approved, now].map((steps) => steps.map((step) => [step.text, argumentsOf(step)]));
  if (isSame(was, is) || !isSameButSpacing(was, is)) return [];
  return approved.flatMap(({ docString }, at): Respacing[] =>
    docString ? [[docString.content, now[at]?.docString?.content ?? '']] : [],
  );
}

/** A scenario or a background with the new spacing in its doc strings. Every other line stays. */
export function respace(gherkin: string, language: string, respacings: Respacing[]): string {
  if (respacings.length === 0) return gherkin;
  const { scenario, background } = parseBlock(gherkin, language);
  const lines: (string | string[])[] = gherkin.split('\n');
  const left = [...respacings];
  for (const { docString } of (scenario ?? background)?.steps ?? []) {
    const at = left.findIndex(([approved]) => approved === docString?.content);
    const [respacing] = at < 0 ? [] : left.splice(at, 1);
    if (!docString || !respacing || respacing[0] === respacing[1]) continue;
    const { delimiter, location } = docString;
    const opening = location.line - 2;
    const fence = String(lines[opening]);
    const closing = lines.findIndex(
      (line, index) => index > opening && String(line).trim().startsWith(delimiter),
    );
    const content = escapeDocString(respacing[1], delimiter).split('\n');
    const indent = fence.slice(0, fence.indexOf(delimiter));
    lines.fill([], opening + 1, closing);
    lines[opening] = [fence, ...indented(content, indent)];
  }
  return lines.flat().join('\n');
}
