const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | null | undefined | Part[];

function print(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(print).join('');
  if (part === false || part === null || part === undefined) return '';
  return String(part).replace(/[&<>"]/g, (character) => ESCAPES[character] ?? character);
}

/** Whatever is put in is escaped, unless it is markup itself. */
export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, at) => text + print(parts[at])).join(''));
}
