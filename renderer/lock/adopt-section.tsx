import { useState, type ReactNode } from 'react';
import { describeFailure } from '../../shared/contract/failure';
import type { Adopted } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { useProfile } from '../app/app-state';
import { call } from '../app/call';
import { useQuery } from '../app/use-query';
import { Button, IconButton } from '../ui/button';
import { Checkbox, TextField } from '../ui/fields';
import { FileLock2, X } from '../ui/icons';
import { Section } from '../ui/layout';
import { FailureNotice, Notice } from '../ui/notice';
import { SigningDialog } from './confirm-dialog';
import { Rows, Sentences } from './parts';

const FILTER_FROM = 12;

function AdoptDialog(props: {
  files: string[];
  onAdopted: (adopted: Adopted) => void;
  onClose: () => void;
}): ReactNode {
  const { name } = useProfile();
  const [filter, setFilter] = useState('');
  const [left, setLeft] = useState<string[]>([]);
  const listed = props.files.filter((file) => file.toLowerCase().includes(filter.trim().toLowerCase()));
  const paths = listed.filter((file) => !left.includes(file));
  const adopt = async (signer: { passphrase?: string }): Promise<string> => {
    const adopted = await call('lock.adopt', { paths, ...signer });
    props.onAdopted(adopted);
    return `Locked ${plural(adopted.files.length, 'feature file')}.`;
  };
  return (
    <SigningDialog
      title="Lock existing feature files"
      description={`Each file becomes a story, approved as it stands by ${name}. It gains id tags; nothing else in it changes.`}
      confirm={`Lock ${plural(paths.length, 'file')}`}
      disabled={paths.length === 0}
      work={adopt}
      onClose={props.onClose}
    >
      {props.files.length > FILTER_FROM && (
        <TextField label="Only files whose path holds" value={filter} onChange={setFilter} />
      )}
      <Rows>
        {listed.map((file) => (
          <li key={file} className="verbatim">
            <Checkbox
              label={file}
              checked={!left.includes(file)}
              onChange={(checked) =>
                setLeft(checked ? left.filter((other) => other !== file) : [...left, file])
              }
            />
          </li>
        ))}
      </Rows>
    </SigningDialog>
  );
}

export function AdoptSection(): ReactNode {
  const { data, failure } = useQuery('lock.adoptable', {});
  const [asking, setAsking] = useState(false);
  const [adopted, setAdopted] = useState<Adopted>();
  const files = data?.files ?? [];
  const untouched = [
    ...(adopted?.failures.map(describeFailure) ?? []),
    ...(adopted?.skipped.map(({ file, reason }) => `${file}: ${reason}`) ?? []),
  ];
  if (files.length === 0 && untouched.length === 0 && !failure && !asking) return null;
  return (
    <Section
      title="Feature files that are not locked"
      hint={`${plural(files.length, 'file belongs', 'files belong')} to no story, so anyone can change ${files.length === 1 ? 'it' : 'them'}.`}
      actions={
        <Button icon={FileLock2} disabled={files.length === 0} onClick={() => setAsking(true)}>
          Lock existing files…
        </Button>
      }
    >
      <FailureNotice failure={failure} />
      {untouched.length > 0 && (
        <Notice
          tone="orange"
          title={`${plural(untouched.length, 'file was', 'files were')} not locked`}
          actions={<IconButton small icon={X} label="Dismiss" onClick={() => setAdopted(undefined)} />}
        >
          <Sentences of={untouched} />
        </Notice>
      )}
      {asking && <AdoptDialog files={files} onAdopted={setAdopted} onClose={() => setAsking(false)} />}
    </Section>
  );
}
