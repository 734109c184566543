import { trimOf } from '../text/plain-text';
import type { FoundClause } from './read-clause';

/** Japanese puts these words behind each part, so its parts are shown behind labels. */
export const UNSPACED_WORDINGS = [
  { language: 'zh-CN', says: ['作为', '我希望', '以便'] },
  { language: 'zh-TW', says: ['作為', '我希望', '以便'] },
  { language: 'ja', says: ['役割：', '要望：', '目的：'] },
];

const BETWEEN = String.raw`[\s,，、:：>*-]{0,16}`;
const SENTENCE = String.raw`[^。！？\n]{1,400}`;

const CHINESE = new RegExp(
  String.raw`(?<!\p{L})(?:[为為]了(?<first>[^。\n]{1,200}?)[,，]\s{0,8})?(?<as>[作身][为為])${BETWEEN}(?:一[名个個位])?(?<actor>[^。,，\n]{1,80}?)` +
    String.raw`${BETWEEN}(?<want>我[们們]?(?:希望|想要|想|需要|要|期望|可以)|(?<=[,，] {0,4})(?:希望|想要|需要))${BETWEEN}(?<capability>${SENTENCE}?)` +
    String.raw`(?:[。\s,，>*-]{0,16}(?<so>以便[于於]?|(?<=[。,，\s])(?:[从從]而|[这這][样樣]|[为為]了|因[为為]|使得|好[让讓]|以(?!及|下|上|前|后)))${BETWEEN}(?<benefit>${SENTENCE})|(?=[。！？\n]|$))`,
  'u',
);

const JAPANESE = new RegExp(
  String.raw`(?<![^\s:：。「>])(?:私は、?)?(?<actor>[^\s。、:：「>*#-][^。、:：\n]{0,60}?) {0,4}として(?!も|の)は?${BETWEEN}(?:私は${BETWEEN})?` +
    String.raw`(?:(?<first>${SENTENCE}?)ために?[、,]\s{0,8})?(?<capability>${SENTENCE}?(?<want>たい|[ほ欲]しい))(?:です)?(?=[。、,.\s」]|$)` +
    String.raw`(?:[。、,.\s>*-]{1,16}(?:(?<so>なぜなら(?:ば)?|そうす(?:ることで|れば|ると)|[そこ]れに(?:より|よって)|それは|理由は)${BETWEEN}(?<benefit>${SENTENCE})|(?<reason>${SENTENCE}(?:ため|から)(?:に|だ|です|である)?)(?=[。\n]|$)))?`,
  'u',
);

const partOf = (text = ''): string | null => trimOf(text.replace(/\s+/g, ' '), ' ,，、.。」') || null;

/** A value clause in Chinese or Japanese, which set no spaces between words. */
export function findUnspacedClause(text: string): FoundClause | undefined {
  const found =
    (/[作身][为為]/.test(text) && CHINESE.exec(text)) || (text.includes('として') && JAPANESE.exec(text));
  if (!found) return undefined;
  const { as, actor, want, capability, so, benefit, first, reason } = found.groups ?? {};
  return {
    clause: {
      actor: partOf(actor),
      capability: partOf(capability),
      benefit: partOf(benefit ?? reason ?? (first && (as ? first : `${first}ため`))),
    },
    language: as ? (as.endsWith('為') ? 'zh-TW' : 'zh-CN') : 'ja',
    start: found.index,
    end: found.index + found[0].length,
    openings: { capability: want, benefit: so },
  };
}
