import { useEffect, useState } from 'react';
import type { BacklogFile, FilePreview } from '../../shared/api/import';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import type { ReadOptions } from '../../shared/import/entry';
import { refuseLargeFile } from '../../shared/import/limits';
import { call } from '../client/call';
import { uploadOf } from '../ui/files';

/** A chosen file, how to read it, and what importing it would do. */
export interface PreviewedFile {
  file: BacklogFile;
  preview: FilePreview;
}

interface Preview {
  /** Undefined until the first answer. While a later one is awaited, the last one stays. */
  sources?: PreviewedFile[];
  isStale: boolean;
  failure?: FailureData;
}

async function previewOf(
  files: File[],
  options: ReadOptions[],
  signal: AbortSignal,
): Promise<PreviewedFile[]> {
  const read = await Promise.all(
    files.map(async (file, at): Promise<PreviewedFile> => {
      const preview = { stories: [], notes: [] };
      try {
        refuseLargeFile(file.name, file.size);
        return { file: { ...(await uploadOf(file)), ...options[at] }, preview };
      } catch (error) {
        return { file: { name: file.name, base64: '' }, preview: { ...preview, failure: failureOf(error) } };
      }
    }),
  );
  const readable = read.filter(({ preview }) => !preview.failure).map(({ file }) => file);
  const previews = readable.length > 0 ? await call('backlog.preview', { files: readable }, { signal }) : [];
  return read.map(({ file, preview }) => ({ file, preview: previews[readable.indexOf(file)] ?? preview }));
}

export function useImportPreview(files: File[], options: ReadOptions[]): Preview {
  const [answer, setAnswer] = useState<Omit<Preview, 'isStale'> & { options?: ReadOptions[] }>({});
  useEffect(() => {
    const controller = new AbortController();
    void previewOf(files, options, controller.signal)
      .then(
        (sources) => ({ sources }),
        (error: unknown) => ({ failure: failureOf(error) }),
      )
      .then((next) => controller.signal.aborted || setAnswer({ ...next, options }));
    return () => controller.abort();
  }, [files, options]);
  return { sources: answer.sources, failure: answer.failure, isStale: answer.options !== options };
}
