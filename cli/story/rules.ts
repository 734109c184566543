import { describeContradiction, furtherCases } from '../../shared/across/contradictions';
import { printTrial, printVocabulary } from '../../shared/across/print';
import type { Vocabulary } from '../../shared/across/views';
import type { Settling } from '../../shared/api/across';
import { describeFailure, Failure } from '../../shared/contract/failure';
import { call, note, type Report } from '../host/action';
import { statusLine } from './status';

export async function tryCase(decision: string, pairs: string[]): Promise<Report> {
  const entries = pairs.map((pair): [string, string] => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name || value === undefined)
      throw new Failure('usage', `Write “${pair}” as CONDITION=VALUE, such as Tier=gold.`);
    return [name.trim(), value];
  });
  const trial = await call('across.try', { decision, conditions: Object.fromEntries(entries) });
  return { json: trial, text: printTrial(trial), status: trial.verdict === 'decided' ? 0 : 1 };
}

export async function settle(
  story: string,
  other: string,
  how: Settling,
  { reason, as }: { reason?: string; as?: string },
): Promise<Report> {
  const { contradictions } = await call('across.story', { story });
  const [found, second] = contradictions.filter(
    ({ id, parties }) => id === other || parties[1].story === other,
  );
  if (!found)
    throw new Failure(
      'not-found',
      `This story has no contradiction with “${other}”. “amigos table --all” lists them.`,
    );
  if (second) {
    const ids = [found, second].map(({ id, outcome }) => `${id} (${outcome})`).join(' or ');
    throw new Failure(
      'ambiguous',
      `They disagree on several outcomes. Name one contradiction by its id, such as ${ids}.`,
    );
  }
  const view = await call('across.settle', { story, contradiction: found.id, how, why: reason, as });
  const [ours, theirs] = found.parties;
  const done = {
    narrow: `“${ours.title}” now follows “${theirs.title}” in those cases.`,
    prevail: `“${ours.title}” takes precedence.`,
    yield: `“${theirs.title}” takes precedence.`,
    amend: `“${theirs.title}” now follows “${ours.title}” in those cases.${theirs.standing === 'approved' ? ` That holds once it is approved again: “amigos status ${theirs.story}”.` : ''}`,
  };
  return {
    json: { id: found.id, story: view.story.id, how, status: view.status, cases: found.cases },
    text: [describeContradiction(found), ...furtherCases(found), done[how], statusLine(view)].join('\n'),
  };
}

function report(vocabulary: Vocabulary, text: string): Report {
  for (const failure of vocabulary.unreadable) note(`amigos: ${describeFailure(failure)}`);
  return { json: vocabulary, text, status: vocabulary.unreadable.length > 0 ? 2 : 0 };
}

export async function names(
  given: string[],
  flags: { same?: true; different?: true; forget?: true; as?: string },
): Promise<Report> {
  const words = [flags.same && true, flags.different && false, flags.forget && null].filter(
    (word) => word !== undefined,
  );
  if (given.length + words.length === 0) {
    const vocabulary = await call('across.vocabulary', {});
    return report(vocabulary, printVocabulary(vocabulary));
  }
  const [[one, other], [same]] = [given, words];
  if (one === undefined || other === undefined || given.length > 2 || same === undefined || words.length > 1)
    throw new Failure('usage', 'Give two names, and one of --same, --different or --forget.');
  const vocabulary = await call('across.name', { names: [one, other], same, as: flags.as });
  const said = same === null ? 'Nothing is on record about' : same ? 'One thing:' : 'Two things:';
  return { ...report(vocabulary, `${said} “${one}” and “${other}”.`), status: 0 };
}
