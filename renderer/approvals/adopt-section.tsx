import { FileLock2, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { describeFailure } from '../../shared/contract/failure';
import type { Adoptable, Adopted } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { matching } from '../../shared/text/search-text';
import { useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { SigningDialog } from '../gate/confirm-dialog';
import { Button, IconButton } from '../ui/button';
import { Checkbox, TextField } from '../ui/fields';
import { Section } from '../ui/layout';
import { Rows, Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';

const FILTER_FROM = 12;

function AdoptDialog(props: {
  files: string[];
  /** The folder that may become the features folder with it. */
  folder?: string;
  onAdopted: (adopted: Adopted) => void;
  onClose: () => void;
}): ReactNode {
  const { name, isAccountName } = useProfile();
  const [filter, setFilter] = useState('');
  const [left, setLeft] = useState<string[]>([]);
  const [moving, setMoving] = useState(true);
  const listed = props.files.filter(matching(filter));
  const paths = listed.filter((file) => !left.includes(file));
  const adopt = async (signer: { passphrase?: string }): Promise<string> => {
    if (props.folder && moving) await call('lock.saveSettings', { features: props.folder, ...signer });
    const adopted = await call('lock.adopt', { paths, ...signer });
    props.onAdopted(adopted);
    return `Locked ${plural(adopted.files.length, 'feature file')}.`;
  };
  return (
    <SigningDialog
      title="Lock existing feature files"
      description={`Each file becomes a story, approved as it stands by ${isAccountName ? 'you' : name}. It gains id tags; nothing else in it changes.`}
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
      {props.folder && (
        <Checkbox
          label={`Make ${props.folder} the features folder`}
          hint="New stories are then exported there, where the test runner finds them."
          checked={moving}
          onChange={setMoving}
        />
      )}
    </SigningDialog>
  );
}

type Suite = Adoptable['suites'][number];

export function AdoptSection(): ReactNode {
  const { data, failure } = useCoreQuery('lock.adoptable', {});
  const [asking, setAsking] = useState<{ files: string[]; folder?: string }>();
  const [adopted, setAdopted] = useState<Adopted>();
  const suites: Suite[] = data
    ? [{ folder: data.features, files: data.files }, ...data.suites].filter((suite) => suite.files.length > 0)
    : [];
  const files = suites.flatMap((suite) => suite.files);
  const ask = (chosen: Suite[]): void =>
    setAsking({
      files: chosen.flatMap((suite) => suite.files),
      folder: chosen.length === 1 && !data?.featuresInUse ? chosen[0]?.folder : undefined,
    });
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
        <Button icon={FileLock2} disabled={files.length === 0} onClick={() => ask(suites)}>
          Lock existing files…
        </Button>
      }
    >
      <FailureNotice failure={failure} />
      {data && data.suites.length > 0 && (
        <Rows>
          {suites.map((suite) => (
            <li key={suite.folder} className="row wrap">
              <code className="grow verbatim">{suite.folder}</code>
              <span className="muted small">{plural(suite.files.length, 'file')}</span>
              {suites.length > 1 && (
                <Button small aria-label={`Lock the files in ${suite.folder}`} onClick={() => ask([suite])}>
                  Lock…
                </Button>
              )}
            </li>
          ))}
        </Rows>
      )}
      {untouched.length > 0 && (
        <Notice
          tone="orange"
          title={`${plural(untouched.length, 'file was', 'files were')} not locked`}
          actions={<IconButton small icon={X} label="Dismiss" onClick={() => setAdopted(undefined)} />}
        >
          <Sentences of={untouched} />
        </Notice>
      )}
      {asking && <AdoptDialog {...asking} onAdopted={setAdopted} onClose={() => setAsking(undefined)} />}
    </Section>
  );
}
