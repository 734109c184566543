import { useEffect, useEffectEvent, useState } from 'react';
import type { FailureData } from '../../shared/contract/failure';
import { refuseLargeAttachment } from '../../shared/sources/limits';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { refreshStory, toastUndo } from '../story/story-actions';
import { uploadOf } from '../ui/files';
import { isCovered, isTyping } from '../ui/keyboard';
import { useAction } from '../ui/use-action';

export interface Attaching {
  busy: boolean;
  failure?: FailureData;
  /** Files are being dragged over the window. */
  isOver: boolean;
  attach: (files: File[]) => void;
}

/** The clipboard calls every screenshot image.png, and a name that is known would replace the earlier one. */
function pastedName(extension: string): string {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  return `Pasted ${local.slice(0, 22).replace('T', ' ').replaceAll(':', '.')}${extension}`;
}

export function pastedFiles({ clipboardData: data, target }: ClipboardEvent): File[] {
  const text = data?.getData('text/plain') ?? '';
  const files = [...(data?.files ?? [])];
  const isUnnamed = ({ name }: File): boolean => /^image\.\w+$/.test(name);
  // Word and Excel put a picture of the copied text beside it.
  if (text.trim() && files.every(isUnnamed))
    return isTyping(target) ? [] : [new File([text], pastedName('.txt'))];
  return files.map((file) =>
    isUnnamed(file) ? new File([file], pastedName(file.name.slice('image'.length))) : file,
  );
}

/** Attaches to a story whatever is dropped or pasted while the caller is on screen. */
export function useAttaching(story: string): Attaching {
  const { busy, failure, run } = useAction();
  const [isOver, setOver] = useState(false);
  const attach = (files: File[]): void => {
    if (files.length === 0) return;
    run(async () => {
      for (const { name, size } of files) refuseLargeAttachment(name, size);
      await call('sources.attach', { story, files: await Promise.all(files.map(uploadOf)) });
      toastUndo(`Attached ${files.length === 1 ? files[0]?.name : plural(files.length, 'file')}.`);
      await refreshStory();
    });
  };
  const take = useEffectEvent((event: Event, files: File[]) => {
    setOver(false);
    if (files.length === 0 || isCovered()) return;
    // Left alone, a drop would be imported as stories.
    event.preventDefault();
    attach(files);
  });
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
    document.addEventListener('dragover', (event) => setOver(hasFiles(event) && !isCovered()), { signal });
    document.addEventListener('dragleave', (event) => event.relatedTarget ?? setOver(false), { signal });
    document.addEventListener('drop', (event) => take(event, [...(event.dataTransfer?.files ?? [])]), {
      signal,
    });
    document.addEventListener('paste', (event) => take(event, pastedFiles(event)), { signal });
    return () => stop.abort();
  }, []);
  return { busy, failure, isOver, attach };
}
