import { caveatsOf, describeCount } from '../../shared/status/describe-points';
import { STATUS_NAMES } from '../../shared/status/open-points';
import type { StoryView } from '../../shared/status/view';
import { backgroundOf } from '../../shared/story/backgrounds';
import { scenariosByClaim } from '../../shared/story/by-claim';
import { clauseSentence } from '../../shared/story/clause';
import { listItems, NOTE_TITLES } from '../../shared/story/describe-item';
import { accepted, notRejected } from '../../shared/story/item';
import { CLOSING_NAMES } from '../../shared/story/question';
import { itemsOf, type Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { markup, type Markup } from './html';
import { tableMarkup } from './table-markup';

function section(title: string, entries: (Markup | string)[]): Markup | false {
  return (
    entries.length > 0 &&
    markup`<h3>${title}</h3><ul>${entries.map((entry) => markup`<li>${entry}</li>`)}</ul>`
  );
}

function backgroundMarkup(story: Story, claim?: string): Markup | false {
  const background = backgroundOf(story, claim);
  return background !== undefined && markup`<pre class="card scenario">${background}</pre>`;
}

function claimsMarkup({ story, stale }: StoryView): Markup[] {
  const mark = (id: string): Markup | false =>
    stale.some(({ item }) => item === id) && markup`<strong>Stale: </strong>`;
  return scenariosByClaim(accepted(story.claims), accepted(story.scenarios)).map(
    ({ claim, scenarios }) =>
      markup`<div>${claim && markup`<p class="card claim">${mark(claim.id)}${claim.text}</p>${backgroundMarkup(story, claim.id)}`}${scenarios.map(
        ({ id, gherkin }) => markup`<pre class="card scenario">${mark(id)}${gherkin}</pre>`,
      )}</div>`,
  );
}

function closedQuestions(story: Story, putOff: boolean): Markup[] {
  return notRejected(story.questions).flatMap(({ text, resolution }) =>
    resolution && (resolution.kind === 'deferred') === putOff
      ? markup`${text} <strong>${resolution.text}</strong> <small>${CLOSING_NAMES[resolution.kind]} by ${resolution.by}, ${resolution.at.slice(0, 10)}</small>`
      : [],
  );
}

/** What has been decided about a story and what has not. Proposals are only counted. */
export function storySheet(view: StoryView, titleOf: (story: string) => string): Markup {
  const { story, title, status, clause, blockers, deferred } = view;
  const proposals = view.proposals.length;
  const facts = [
    STATUS_NAMES[status],
    ...story.tags,
    ...story.dependsOn.map((id) => `needs “${titleOf(id)}”`),
    ...(proposals > 0 ? [`${plural(proposals, 'undecided proposal')} not shown`] : []),
  ];
  // Until it has been refined, the draft is all there is to read.
  const claims = status === 'draft' ? [] : claimsMarkup(view);
  const opening = (claims.length > 0 && clauseSentence(clause, story.language)) || story.draft.trim();
  const isDrafted = new Set(
    itemsOf(story).flatMap((item) =>
      !('options' in item) && item.basis?.some(({ on }) => on === 'draft') ? item.id : [],
    ),
  );
  const drafted = listItems(story).flatMap(({ id, state, text }) =>
    state === 'proposed' && isDrafted.has(id) ? text : [],
  );
  const unused = caveatsOf(view).find(({ kind }) => kind === 'unused')?.lines ?? [];
  const open = status === 'draft' ? [] : blockers;
  return markup`<article id="${story.id}" lang="${story.language}">
<h2>${title}</h2><p class="meta">${facts.join(' · ')}</p>
${opening && markup`<p class="card story">${opening}</p>`}
${claims.length > 0 && markup`<h3>Claims and their scenarios</h3>${backgroundMarkup(story)}<div class="claims">${claims}</div>`}
${accepted(story.tables).map(tableMarkup)}
${open.length > 0 && markup`<h3>${describeCount(open.length)}</h3>${open.map(({ message }) => markup`<p class="card open">${message}</p>`)}`}
${section('Decided', closedQuestions(story, false))}
${section('Deferred', [...closedQuestions(story, true), ...deferred.map(({ message, reason }) => markup`${message} <strong>${reason}</strong>`)])}
${section('In the draft, and not decided on yet', claims.length > 0 ? [...drafted, ...unused] : [])}
${NOTE_TITLES.map(({ list, title: heading }) =>
  section(
    heading,
    accepted(story[list]).map(({ text }) => text),
  ),
)}
</article>`;
}
