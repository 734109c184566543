import { anyOf } from '../text/words';

export type Vagueness = 'speed' | 'ease' | 'amount' | 'time' | 'judgement' | 'open-list';

const VAGUE: [Vagueness, RegExp][] = Object.entries({
  speed:
    'fast(?:er)?; quick(?:ly|er)?; rapidly; instant(?:ly)?; performant; (?:in )?(?:near )?real[ -]time; in seconds; efficient(?:ly)?; snappy',
  ease: 'eas(?:y|ily|ier); intuitive(?:ly)?; user[ -]friendly; seamless(?:ly)?; convenient(?:ly)?; effortless(?:ly)?; smoothly; (?:visually )?appealing; nice(?:ly)?; modern',
  amount:
    '(?<!how |as )many; several; a few; a lot of; lots of; too (?:much|long|big|large|often); (?:very )?large (?:number|amount|volume|file|data ?set)s?; huge; enough; sufficient(?:ly)?; a minimum of(?! \\d); minimal; scalable',
  time: '(?<!as )soon; (?<!most )recent(?:ly)?; regularly; periodically; frequently(?! asked); timely; promptly; asap; as soon as possible; a while; a long time; eventually',
  judgement:
    'appropriate(?:ly)?; proper(?:ly)?; suitabl[ey]; adequate(?:ly)?; reasonabl[ey]; relevant; useful; meaningful; robust; reliabl[ey]; flexible; securely; gracefully; better; best; optimal; (?:as|if|where|when) (?:needed|necessary|possible|applicable)',
  'open-list':
    'etc; and so on; and/or; and more(?! \\w); various; tbd; tbc; to be (?:decided|determined|defined)',
}).map(([kind, phrases]) => [kind as Vagueness, anyOf(phrases, 'gi')]);

export interface VagueWord {
  word: string;
  kind: Vagueness;
  at: number;
}

/** The first use of each word that no test could hold a product to. Quotations, code and links are passed over. */
export function vagueWords(text: string): VagueWord[] {
  const prose = text.replace(/```[^`]*```|`[^`\n]*`|"[^"\n]{0,80}"|“[^“”\n]*”|https?:\S+/g, (found) =>
    ' '.repeat(found.length),
  );
  const found = new Map<string, VagueWord>();
  for (const [kind, pattern] of VAGUE) {
    for (const { 0: word, index: at = 0 } of prose.matchAll(pattern)) {
      // "Fast (under 2 seconds)" says what it means.
      const measured =
        ['speed', 'amount', 'time'].includes(kind) && /^[^.\n]{0,40}\d/.test(prose.slice(at, at + 60));
      if (!measured && !found.has(word.toLowerCase())) found.set(word.toLowerCase(), { word, kind, at });
    }
  }
  return [...found.values()].sort((a, b) => a.at - b.at);
}

export const VAGUE_FIXES: Record<Vagueness, string> = {
  speed: 'Give a time, and the load under which it holds.',
  ease: 'Say what somebody can do, and in how many steps.',
  amount: 'Give the number.',
  time: 'Give the time or the interval.',
  judgement: 'Give the rule or an example by which it is judged.',
  'open-list': 'Say exactly what is included.',
};
