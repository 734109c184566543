import { isMap, isScalar, isSeq, parseAllDocuments, stringify, type ParsedNode } from 'yaml';
import { Failure } from '../../../shared/contract/failure';
import { withBlock } from '../../files/marked-block';
import { lineAt, refuseMergeMarkers } from '../../files/stored-file';

/** The content of the last document, since a GitLab file may start with a header. */
export function yamlRoot(text: string, file: string): ParsedNode | null {
  refuseMergeMarkers(text, file);
  const documents = parseAllDocuments(text, { prettyErrors: false, uniqueKeys: false });
  const [error] = documents.flatMap((document) => document.errors);
  if (error)
    throw new Failure('invalid-file', `This is not valid YAML: ${error.message}.`, {
      file,
      line: lineAt(text, error.pos[0]),
    });
  return documents.at(-1)?.contents ?? null;
}

const isEmpty = (node: ParsedNode | null): boolean => !node || (isScalar(node) && node.source === '');

/**
 * Adds the entries of `value` to the map or list at `keys`, as a marked block, and changes no other byte.
 * Undefined when the file's style (brackets, an alias) leaves no line to put it on.
 */
export function addToYaml(
  text: string,
  file: string,
  name: string,
  keys: string[],
  value: object,
): string | undefined {
  const columnOf = (offset: number): number =>
    (text.slice(0, offset).match(/[^\n\uFEFF]*$/)?.[0] ?? '').length;
  let node = yamlRoot(text, file);
  let offset = text.length;
  let indent = 0;
  const missing = [...keys];
  while (isMap<ParsedNode, ParsedNode | null>(node) && !node.flow) {
    const pair = node.items.find(({ key }) => isScalar(key) && key.value === missing[0]);
    if (!pair) break;
    missing.shift();
    offset = text.indexOf('\n', pair.key.range[1]) + 1 || text.length;
    indent = columnOf(pair.key.range[0]) + 2;
    node = pair.value;
  }
  const added = missing.reduceRight((held, key) => ({ [key]: held }), value);
  if (node && !isEmpty(node)) {
    const fits = Array.isArray(added) ? isSeq(node) : isMap(node);
    if (!fits || ('flow' in node && node.flow)) return undefined;
    indent = columnOf(node.range[0]);
  }
  return withBlock(text, name, stringify(added, { lineWidth: 0 }), offset, indent);
}
