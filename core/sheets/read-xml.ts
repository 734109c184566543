import { SaxesParser } from 'saxes';
import { Failure } from '../../shared/contract/failure';

const MAX_DEPTH = 200;

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  line: number;
}

/** The root element. Entities that the document declares are never expanded. */
export function readXml(text: string, file: string): XmlElement {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  const fail = (cause: string): never => {
    throw new Failure('invalid-file', `This is not valid XML: ${cause}`, { file, line: parser.line });
  };
  const addText = (content: string): void => {
    const parent = open[open.length - 1];
    if (parent?.children.length === 0) parent.text += content;
  };
  parser.on('opentag', ({ name, attributes }) => {
    const element = {
      name: name.slice(name.indexOf(':') + 1),
      attributes,
      children: [],
      text: '',
      line: parser.line,
    };
    root ??= element;
    open[open.length - 1]?.children.push(element);
    if (open.push(element) > MAX_DEPTH) fail('it is nested too deeply.');
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', ({ message }) => fail(message.replace(/^\d+:\d+: /, '')));
  parser.write(text).close();
  return root ?? fail('it is empty.');
}

/** The elements at the end of a path of names. */
export function childrenAt(element: XmlElement | undefined, ...path: string[]): XmlElement[] {
  let found = element ? [element] : [];
  for (const name of path)
    found = found.flatMap(({ children }) => children.filter((child) => child.name === name));
  return found;
}
