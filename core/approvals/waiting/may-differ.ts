import { STATEMENT_LISTS } from '../../../shared/story/item-kinds';
import type { Snapshot } from '../../../shared/lock/approval';
import { openingOf } from '../../../shared/lock/feature-prose';

/** By indentation. */
const NEXT_KEY = { 0: /\n\w/, 2: /\n {2}\w/, 4: /\n {4}\w/, 6: /\n {6}\w/ };
type Indent = keyof typeof NEXT_KEY;

/** Text without what quotes, lists and folded lines add to it. */
const bare = (text: string): string => text.replace(/[\s"'\\-]+/g, '');

/** What follows a key, as it is written. */
function under(yaml: string, key: string, indent: Indent = 0): string {
  const lead = `\n${' '.repeat(indent)}${key}:`;
  const start = yaml.indexOf(lead);
  if (start < 0) return '';
  const rest = yaml.slice(start + lead.length);
  return rest.slice(0, NEXT_KEY[indent].exec(rest)?.index).trim();
}

function says(yaml: string, key: string, indent: Indent, text = ''): boolean {
  const written = under(yaml, key, indent);
  if (/^["']/.test(written)) return bare(written) === bare(text);
  if (!written.startsWith('|')) return written === text;
  const lineStart = `\n${' '.repeat(indent + 2)}`;
  return written.slice(written.indexOf('\n')).replaceAll(lineStart, '\n').slice(1) === text;
}

function agree<Item>(
  yaml: string,
  list: string,
  approved: Item[],
  isSame: (text: string, item: Item) => boolean,
): boolean {
  const items = under(yaml, list)
    .split('\n  - ')
    .filter((item) => item.includes('\n    state: accepted\n'));
  return items.length === approved.length && approved.every((item, at) => isSame(items[at] ?? '', item));
}

function hasColumns(table: string, { rules }: Snapshot['tables'][number]): boolean {
  const cells = bare(table);
  return (
    cells.split('when:').length === rules.length + 1 &&
    rules.every(({ when, then }) => cells.includes(bare(`when:${when.join('')}then:${then.join('')}`)))
  );
}

function hasDecisions(yaml: string, { decisions }: Snapshot): boolean {
  if (!decisions) return true;
  const closed = under(yaml, 'questions')
    .split('\n  - ')
    .filter((item) => item.includes('\n    resolution:'))
    .filter((item) => !/\n +(state: rejected|kind: deferred|(- )?"?on"?: (column|scenario))\n/.test(item));
  return (
    closed.length === decisions.length &&
    decisions.every(({ answer }, at) =>
      says(`\n      ${under(closed[at] ?? '', 'resolution', 4)}`, 'text', 6, answer),
    )
  );
}

function hasHead(yaml: string, snapshot: Snapshot): boolean {
  const { title, adopted, clause, frame } = snapshot;
  const framing = `\n  ${under(yaml, 'frame')}`;
  if (!says(framing, 'background', 2, frame.background)) return false;
  if (adopted) return says(yaml, 'title', 0, title) && says(framing, 'description', 2, openingOf(snapshot));
  // These may be read from the draft, which words the start of a part in its own way.
  const endings = Object.values(clause).map((part) => part?.split(' ').slice(2).join(' ') ?? '');
  return (
    (says(yaml, 'title', 0, title) || bare(under(yaml, 'title')) === '') &&
    endings.every((one) => yaml.includes(one))
  );
}

/**
 * Whether a story file is worth parsing for an amendment. Parsing them all would take many times as long as the gate.
 * It goes by the layout in which stories are saved, so a file in any other is parsed.
 */
export function mayDiffer(yaml: string, snapshot: Snapshot): boolean {
  return !(
    !/topic: ["']?amendment:/.test(yaml) &&
    hasHead(yaml, snapshot) &&
    hasDecisions(yaml, snapshot) &&
    (['tags', 'dependsOn'] as const).every(
      (list) => bare(under(yaml, list)) === bare(snapshot[list].join('')),
    ) &&
    STATEMENT_LISTS.every((list) =>
      agree(yaml, list, snapshot[list], (item, { text }) => says(item, 'text', 4, text)),
    ) &&
    agree(yaml, 'scenarios', snapshot.scenarios, (item, scenario) =>
      (['gherkin', 'claim', 'failsAt'] as const).every((key) => says(item, key, 4, scenario[key])),
    ) &&
    agree(yaml, 'tables', snapshot.tables, hasColumns)
  );
}
