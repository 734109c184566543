import { isMarkdownFeature } from '../../shared/gherkin/feature-name';
import { idTagsIn, storyIdsIn } from '../../shared/gherkin/id-tags';
import type { SyntaxFault } from '../../shared/gherkin/parse-scenario';
import { readFeatureAs, type ReadFile } from '../../shared/gherkin/read-feature';
import { tagsOf } from '../../shared/gherkin/walk';
import { decodeText, type Encoding } from '../../shared/text/decode-text';
import type { Tree } from './tree';

export interface FeatureFile extends ReadFile {
  file: string;
  encoding: Encoding;
}

// Ruby and Java runners decode by this comment. Garbled keywords would turn steps into description.
function falseEncoding(text: string, encoding: Encoding): SyntaxFault | undefined {
  const head = /^(?:\s*#.*)*/.exec(text)?.[0] ?? '';
  const found = /#\s*encoding\s*:\s*(?!utf-?8\b)([\w-]+)/i.exec(head);
  if (!found || encoding !== 'utf-8' || !/\P{ASCII}/u.test(text)) return undefined;
  const line = head.slice(0, found.index).split('\n').length;
  return { line, message: `This comment says ${found[1]}, but the file is in UTF-8.` };
}

export function featureFile(file: string, content: Uint8Array | string): FeatureFile {
  const { text, encoding } = decodeText(typeof content === 'string' ? Buffer.from(content) : content);
  const fault = isMarkdownFeature(file) ? undefined : falseEncoding(text, encoding);
  return {
    file,
    encoding,
    ...(fault ? { text, scenarios: [], faults: [fault] } : readFeatureAs(file, text)),
  };
}

export function readFeatureFile(tree: Tree, file: string): FeatureFile | undefined {
  const bytes = tree.read(file);
  return bytes ? featureFile(file, bytes) : undefined;
}

/** The stories that a file's feature names; where it has none to read, those that its text mentions. */
export function storiesNamedBy({ feature, text }: FeatureFile): string[] {
  return storyIdsIn(feature ? tagsOf(feature) : idTagsIn(text));
}
