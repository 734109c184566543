import { readFileSync } from 'node:fs';
import { decodeText } from '../../../shared/text/decode-text';
import { encodeLike } from '../../approvals/encode-text';
import { fileFailure } from '../../files/file-failure';
import { lineEnding } from '../../files/marked-block';
import { replaceFile } from '../../files/replace-file';
import { mergeStoryTexts } from '../merge-story';
import { mergeFeature } from './merge-feature';
import { mergePage } from './merge-page';
import { mapSides, type Sides } from './outline';

function read(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw fileFailure(error, 'read', file);
  }
}

function mergeTexts(file: string, texts: Sides<string>): string | undefined {
  if (file.endsWith('.feature')) return mergeFeature(texts);
  if (/(^|\/)hand-off\/[^/]+\.md$/.test(file)) return mergePage(texts);
  if (/(^|\/)stories\/[^/]+\.yaml$/.test(file)) return mergeStoryTexts(texts, file);
  return undefined;
}

/** Three versions of a story, feature file or hand-off page as one, in the encoding and line endings of ours. */
export function mergeVersions(file: string, versions: Sides<Buffer>): Buffer | undefined {
  const texts = mapSides(versions, (bytes) => decodeText(bytes).text);
  const lines = mapSides(texts, (text) => text.replaceAll('\r\n', '\n').replace(/[^\n]$/, '$&\n'));
  const merged = mergeTexts(file, lines);
  if (merged === undefined) return undefined;
  const ended = texts.ours.endsWith('\n') ? merged : merged.replace(/\n$/, '');
  return encodeLike(versions.ours, ended.replaceAll('\n', lineEnding(texts.ours)));
}

/** Git's merge driver. It leaves `ours` whole and untouched unless it merges, so that git's own merge can follow. */
export function mergeFile(file: string, versions: Sides<string>): boolean {
  const merged = mergeVersions(file, mapSides(versions, read));
  if (!merged) return false;
  replaceFile(versions.ours, merged);
  return true;
}
