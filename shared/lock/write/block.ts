import { diffArrays } from 'diff';
import { Failure } from '../../contract/failure';
import { parseBlock } from '../../gherkin/parse-scenario';
import { indented, tagLines } from '../../gherkin/print';
import { tagsOf } from '../../gherkin/walk';
import { afresh, printUnits, unitsOf, type Layout, type Unit } from './units';

/** A scenario or a background, apart from any file. */
export interface Block {
  /** The comments above it. */
  comments: string[];
  tags: string[];
  units: Unit[];
}

export function readBlock(gherkin: string, language: string, free: string[] = []): Block {
  const text = gherkin.trimEnd().replaceAll('\r\n', '\n');
  const { scenario, background } = parseBlock(text, language);
  // The parser saw a Feature line in front.
  const lines = ['', ...text.split('\n')];
  const node = scenario ?? background;
  if (!node) throw new Failure('invalid-gherkin', `This is no scenario or background: “${lines[1] ?? ''}”.`);
  const above = lines.slice(1, node.location.line - 1).map((line) => line.trim());
  return {
    comments: above.filter((line) => line.startsWith('#')),
    tags: tagsOf(scenario),
    units: afresh(unitsOf(node, lines, lines.length, free)),
  };
}

export function printBlock(
  { comments, tags, units }: Block,
  layout: Layout,
  tagIndent = layout.heading,
): string[] {
  return [
    ...indented(comments, layout.heading),
    ...indented(tagLines([...new Set(tags)]), tagIndent),
    ...printUnits(units, layout),
  ];
}

/** Comments are free: one that the file has reworded or dropped since `earlier` does not come back. */
export function withoutOldComments(units: Unit[], earlier: Unit[] = []): Unit[] {
  const old = new Set(earlier.flatMap(({ kind, lines }) => (kind === 'comment' ? lines : [])));
  return units.filter(({ kind, lines }) => kind !== 'comment' || !old.has(lines[0] ?? ''));
}

/** What means something, each with the comments and blank lines above it. */
function withTrivia(units: Unit[]): { unit: Unit; above: Unit[] }[] {
  let above: Unit[] = [];
  return units.flatMap((unit) => {
    if (unit.key === '') return (above.push(unit), []);
    const entry = { unit, above };
    above = [];
    return entry;
  });
}

/** The wanted units, in which every line that the file has already stays as it is, comments too. */
export function mergeUnits(inFile: Unit[], wanted: Unit[]): Unit[] {
  const [have, want] = [withTrivia(inFile), withTrivia(wanted)];
  const keyOf = ({ unit }: { unit: Unit }): string => `${unit.kind} ${unit.key}`;
  const comments = new Set(inFile.flatMap(({ kind, lines }) => (kind === 'comment' ? lines : [])));
  const isNew = ({ kind, lines }: Unit): boolean => kind === 'comment' && !comments.has(lines[0] ?? '');
  const parts = diffArrays(have.map(keyOf), want.map(keyOf));
  const merged: Unit[] = [];
  let replaced: typeof have = [];
  for (const [at, { added, removed, count }] of parts.entries()) {
    if (removed) {
      replaced = have.splice(0, count);
      const staying = replaced.splice(parts[at + 1]?.added ? (parts[at + 1]?.count ?? 0) : 0);
      merged.push(...staying.flatMap(({ above }) => above.filter(({ kind }) => kind === 'comment')));
      continue;
    }
    for (const { unit, above } of want.splice(0, count)) {
      const old = added ? replaced.shift() : have.shift();
      const trivia = old
        ? [...old.above, ...above.filter(isNew)]
        : above.filter((one) => one.kind !== 'comment' || isNew(one));
      merged.push(...trivia, old && !added ? old.unit : unit);
    }
  }
  return merged;
}
