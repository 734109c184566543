import { isNode, parseDocument, stringify } from 'yaml';
import { upgradeStory } from '../../shared/basis/upgrade';
import { Failure } from '../../shared/contract/failure';
import { STORY_FORMAT, storySchema, type Story } from '../../shared/story/story';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { lineAt, refuseMergeMarkers, validate, type KeyPath } from '../files/stored-file';

export function parseStory(source: string, file: string): Story {
  // A carriage return that belongs to a draft is always written as an escape.
  const text = withUnixLineEndings(source);
  refuseMergeMarkers(text, file);
  const yaml = parseDocument(text, { prettyErrors: false });
  const [error] = yaml.errors;
  if (error) {
    throw new Failure('invalid-file', `This is not valid YAML: ${error.message}.`, {
      file,
      line: lineAt(text, error.pos[0]),
    });
  }
  const lineOf = (path: KeyPath): number | undefined => {
    const node = yaml.getIn(path, true);
    return isNode(node) && node.range ? lineAt(text, node.range[0]) : undefined;
  };
  let data: unknown;
  try {
    data = yaml.toJS();
  } catch (cause) {
    throw new Failure('invalid-file', `This is not valid YAML: ${(cause as Error).message}.`, {
      file,
      line: 1,
    });
  }
  const isFirstFormat = (data as Partial<Record<string, unknown>> | null)?.format === 1;
  const current = isFirstFormat ? { ...(data as object), format: STORY_FORMAT } : data;
  const story = validate(current, storySchema, { file, format: STORY_FORMAT, lineOf });
  return isFirstFormat ? upgradeStory(story) : story;
}

const isEmpty = (value: unknown): boolean => value === false || (Array.isArray(value) && value.length === 0);

/** The same story always gives the same bytes: keys in the schema's order, empty lists left out. */
export function printStory(story: Story): string {
  const fields = Object.entries(storySchema.parse(story));
  const data = Object.fromEntries(
    fields.filter(([key, value]) => !(key in storySchema.shape && isEmpty(value))),
  );
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  const readable = stringify(data, { ...options, blockQuote: 'literal' });
  // Block text cannot carry every run of white space, and a draft is kept verbatim.
  const reread = parseDocument(readable);
  if (reread.errors.length === 0 && JSON.stringify(reread.toJS()) === JSON.stringify(data)) return readable;
  return stringify(data, {
    ...options,
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
  });
}
