import type { Snapshot } from '../../../shared/lock/approval';

const LISTS = ['claims', 'invariants', 'outOfScope', 'setupNotes'] as const;

/** Text without what YAML may add to it or take from it. */
const bare = (text = ''): string => text.replace(/[\s"'\\-]+/g, '');

function sectionOf(yaml: string, key: string): string {
  const start = yaml.indexOf(`\n${key}:`);
  if (start < 0) return '';
  const rest = yaml.slice(start + `\n${key}:`.length);
  return rest.slice(0, /\n\w/.exec(rest)?.index);
}

function acceptedIn(yaml: string, list: string): string[] {
  return sectionOf(yaml, list)
    .split('\n  - ')
    .filter((item) => item.includes('\n    state: accepted\n'));
}

function valueIn(item: string, name: string): string {
  const start = item.indexOf(`\n    ${name}: `);
  if (start < 0) return '';
  const rest = item.slice(start + `\n    ${name}: `.length);
  return bare(rest.slice(0, /\n {4}\w/.exec(rest)?.index).replace(/^\|\S*/, ''));
}

/**
 * Whether a story file is worth parsing for an amendment. Parsing them all would take many times as long as the gate.
 * It goes by the layout in which stories are saved, so a file in any other is parsed.
 */
export function mayDiffer(yaml: string, snapshot: Snapshot): boolean {
  const agree = <Item>(
    list: string,
    approved: Item[],
    isSame: (text: string, item: Item) => boolean,
  ): boolean => {
    const items = acceptedIn(yaml, list);
    return items.length === approved.length && approved.every((item, at) => isSame(items[at] ?? '', item));
  };
  const { title, tags, dependsOn, clause, frame, scenarios, tables } = snapshot;
  const whole = bare(yaml).toLowerCase();
  const mentioned = [title, ...Object.values(clause), frame.background];
  return !(
    !whole.includes('topic:amendment:') &&
    ['', bare(title)].includes(bare(sectionOf(yaml, 'title'))) &&
    bare(sectionOf(yaml, 'tags')) === bare(tags.join('')) &&
    bare(sectionOf(yaml, 'dependsOn')) === bare(dependsOn.join('')) &&
    mentioned.every((text) => whole.includes(bare(text ?? '').toLowerCase())) &&
    LISTS.every((list) =>
      agree(list, snapshot[list], (item, { text }) => valueIn(item, 'text') === bare(text)),
    ) &&
    agree('scenarios', scenarios, (item, scenario) =>
      (['gherkin', 'claim', 'failsAt'] as const).every(
        (name) => valueIn(item, name) === bare(scenario[name]),
      ),
    ) &&
    agree('tables', tables, (item, { rules }) => {
      const cells = bare(item);
      return (
        cells.split('when:').length === rules.length + 1 &&
        rules.every(({ when, then }) =>
          cells.includes(bare(`when:${when.join('')}${then.length ? `then:${then.join('')}` : ''}`)),
        )
      );
    })
  );
}
