import type { Upload } from '../../shared/contract/command';
import { Failure } from '../../shared/contract/failure';

/** Asks for files; resolves with none if the user cancels. `accept` is such as `.csv,.xlsx`. */
export function pickFiles(accept: string, multiple = false): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
    for (const event of ['change', 'cancel'])
      input.addEventListener(event, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

export function uploadOf(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, base64: String(reader.result).split(';base64,')[1] ?? '' });
    reader.onerror = () =>
      reject(new Failure('cannot-read', 'Could not read this file.', { file: file.name }));
    reader.readAsDataURL(file);
  });
}

/** Offers text or bytes as a download. */
export function saveFile(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
