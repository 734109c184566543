import { FileUp } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { PASTED } from '../../shared/api/import';
import { GH_EXPORT } from '../../shared/import/github-export';
import { isTicketLinks } from '../../shared/trackers/links';
import { useKeptForm } from '../client/kept';
import { showOverlay } from '../client/navigation';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextArea } from '../ui/fields';
import { pickFiles } from '../ui/files';
import { LastImport } from './last-import';
import { PreviewDialog } from './preview-dialog';
import './import.css';

const KINDS = '.txt,.md,.markdown,.docx,.csv,.tsv,.xlsx,.json,.jsonl,.feature';

const asFiles = (text: string): File[] => (text.trim() ? [new File([text], PASTED)] : []);

/** Opens on the preview when it is given files or text. */
export function ImportDialog(props: { files?: File[]; text?: string; onClose: () => void }): ReactNode {
  const form = useKeptForm(`import ${props.text ?? ''}`, props.onClose);
  const [text, setText] = form.field('text', props.text ?? '');
  const [chosen, setChosen] = useState({ files: props.files ?? asFiles(props.text ?? ''), times: 0 });
  const [isDragging, setDragging] = useState(false);
  const choose = (files: File[]): void => setChosen(({ times }) => ({ files, times: times + 1 }));
  const preview = (): void => {
    if (!isTicketLinks(text)) return choose(asFiles(text));
    form.finish();
    showOverlay({ name: 'pull', from: text });
  };

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener(
      'dragover',
      ({ dataTransfer }) => setDragging(Boolean(dataTransfer?.types.includes('Files'))),
      { signal },
    );
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || setDragging(false), { signal });
    addEventListener(
      'drop',
      ({ dataTransfer }) => {
        setDragging(false);
        if (dataTransfer?.files.length) choose([...dataTransfer.files]);
      },
      { signal },
    );
    return () => listening.abort();
  }, []);

  if (chosen.files.length > 0)
    return (
      <PreviewDialog
        key={chosen.times}
        files={chosen.files}
        onBack={() => choose([])}
        onImported={chosen.files[0]?.name === PASTED ? form.finish : props.onClose}
        onClose={props.onClose}
      />
    );
  return (
    <Dialog
      title="Import stories"
      description="You see what would be added before anything is."
      onClose={props.onClose}
      onSubmit={preview}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!text.trim()}>
            Preview
          </Button>
        </>
      }
    >
      <div className={`import-drop stack tight ${isDragging ? 'dragging' : ''}`}>
        <FileUp />
        <strong>Drop files here</strong>
        <p className="muted small">
          An export from Jira, Azure DevOps or GitHub, a spreadsheet, text, Markdown, Word or feature files
        </p>
        <div className="row">
          <Button onClick={() => void pickFiles(KINDS, true).then(choose)}>Choose files…</Button>
          <Button onClick={() => showOverlay({ name: 'pull' })}>Pull from a tracker…</Button>
        </div>
      </div>
      <TextArea
        label="Or paste stories"
        placeholder="One story, a list of them, rows from a spreadsheet, or a ticket’s link"
        rows={6}
        value={text}
        onChange={setText}
      />
      <p className="muted small">
        To export GitHub issues, run <code className="import-command">{GH_EXPORT} &gt; issues.json</code>
      </p>
      <LastImport onUndone={props.onClose} />
    </Dialog>
  );
}
