export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** What XML cannot hold, even as a reference. */
export const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const NAMES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };
const reference = (mark: string): string => `&${NAMES[mark] ?? `#${mark.charCodeAt(0)}`};`;

export const xmlText = (text: string): string => text.replace(NOT_XML, ' ').replace(/[&<>\r]/g, reference);

/** `content` is XML already. Attributes without a value are left out. */
export function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  ...content: string[]
): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${xmlText(String(value)).replace(/["\n\t]/g, reference)}"`,
  );
  const start = `<${name}${written.join('')}`;
  return content.length === 0 ? `${start}/>` : `${start}>${content.join('')}</${name}>`;
}
