import { ArrowDown, ArrowUp, Equal, Plus, Split, Trash2 } from 'lucide-react';
import { type FormEvent, type ReactNode } from 'react';
import { DECISIONS, type SourceSettings } from '../../shared/briefs/triage';
import { describeFailure } from '../../shared/contract/failure';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { useKeptText } from '../client/kept';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-action';

const nameOf = (pattern: string): string => (pattern === DECISIONS ? 'Recorded decisions' : pattern);

export function AuthorityList({ ranks }: Pick<SourceSettings, 'ranks'>): ReactNode {
  const [added, setAdded] = useKeptText('authority');
  const { busy, failure, run } = useAction();
  const order = ranks.map(({ patterns }) => patterns);
  const save = (next: string[][]): Promise<unknown> => {
    const authorities = next.flatMap((rank): (string | string[])[] => (rank.length > 1 ? [rank] : rank));
    return call('briefs.saveSettings', { authorities });
  };
  /** Puts `others` in the place of `count` ranks. */
  const replace =
    (from: number, count: number, ...others: string[][]) =>
    (): void =>
      run(() => save([...order.slice(0, from), ...others, ...order.slice(from + count)]));
  const add = (event: FormEvent): void => {
    event.preventDefault();
    run(() => save([...order, [added.trim()]]).then(() => setAdded('')));
  };

  return (
    <>
      <ol className="plain-list panel brief-list" aria-label="Authorities">
        {ranks.map(({ patterns, files, unreadable }, at) => {
          const [above, below] = [order[at - 1], order[at + 1]];
          const name = patterns.map(nameOf).join(', ');
          const removable = patterns.filter((pattern) => pattern !== DECISIONS);
          return (
            <li key={`${name} ${at}`} className="row">
              <span className="muted">{at + 1}</span>
              <div className="grow">
                <strong>{name}</strong>
                <p className="muted small">
                  {removable.length > 0
                    ? plural(files, 'file')
                    : 'The answers that people have given in your stories'}
                  {patterns.length > 1 && ', of equal rank'}
                </p>
                {unreadable.slice(0, 3).map((each, index) => (
                  <p key={index} className="small brief-unreadable">
                    {describeFailure(each)}
                  </p>
                ))}
              </div>
              {ranks.length + removable.length > 1 && (
                <Menu
                  label={`Change ${name}`}
                  items={[
                    above && {
                      label: 'Move up',
                      icon: ArrowUp,
                      onSelect: replace(at - 1, 2, patterns, above),
                    },
                    below && {
                      label: 'Move down',
                      icon: ArrowDown,
                      onSelect: replace(at, 2, below, patterns),
                    },
                    above && {
                      label: 'Rank equal to the one above',
                      icon: Equal,
                      onSelect: replace(at - 1, 2, [...above, ...patterns]),
                    },
                    patterns.length > 1 && {
                      label: 'Rank them one by one',
                      icon: Split,
                      onSelect: replace(at, 1, ...patterns.map((pattern) => [pattern])),
                    },
                    ...removable.map((pattern) => ({
                      label: `Remove ${pattern}`,
                      icon: Trash2,
                      onSelect: replace(
                        at,
                        1,
                        patterns.filter((other) => other !== pattern),
                      ),
                    })),
                  ]}
                />
              )}
            </li>
          );
        })}
      </ol>
      <form className="row" onSubmit={add}>
        <TextField
          hideLabel
          className="grow"
          label="File, folder or pattern"
          placeholder="A file or folder in the repository, such as docs/policies or api/*.yaml"
          value={added}
          onChange={setAdded}
        />
        <Button type="submit" icon={Plus} busy={busy} disabled={!added.trim()}>
          Add
        </Button>
      </form>
      <FailureNotice failure={failure} />
    </>
  );
}
