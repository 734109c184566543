import { titleLine } from '../../gherkin/print';
import { readFeature } from '../../gherkin/read-feature';
import { rulesOf } from '../../gherkin/walk';
import type { Snapshot } from '../approval';
import { pairScenarios } from '../pair-scenarios';
import { sectionsOf } from '../place-scenarios';
import { pairRules, wordsOf } from '../rule-headings';
import { indentOf } from './units';

/** Gives a file that has no rules a heading for each claim with examples: a comment, or with `asRules` a rule. */
export function withRuleNames(text: string, snapshot: Snapshot, asRules: boolean): string {
  if (snapshot.claims.length === 0) return text;
  const { feature, scenarios } = readFeature(text, snapshot.language);
  if (!feature || rulesOf(feature).length > 0) return text;
  const { paired } = pairScenarios(snapshot.scenarios, scenarios);
  const { named } = pairRules(snapshot, { feature, scenarios, text }, paired);
  const lines = text.split(/(?<=\n)/);
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = `${indentOf(lines[feature.location.line - 1] ?? '')}  `;
  for (const { claim, scenarios: own } of sectionsOf(snapshot)) {
    const starts = own.flatMap(({ id }) => paired.get(id)?.scenario.tags[0]?.location.line ?? []);
    if (!claim || starts.length === 0) continue;
    const heading = `${asRules ? '' : '# '}${titleLine(snapshot.language, 'rule', claim.text)}`;
    const comment = named.get(claim.id);
    const at = (comment?.line ?? Math.min(...starts)) - 1;
    const line = lines[at] ?? '';
    if (!comment) lines[at] = `${indent}${heading}${ending}${ending}${line}`;
    else if (asRules || wordsOf(comment.name) !== wordsOf(claim.text))
      lines[at] = line.replace(/#.*/, () => heading);
  }
  return lines.join('');
}
