import { scenariosByClaim } from '../../shared/story/by-claim';
import { clauseSentence } from '../../shared/story/clause';
import { NOTE_TITLES, proposalsOf } from '../../shared/story/describe-item';
import { accepted, standing } from '../../shared/story/item';
import { CLOSING_NAMES } from '../../shared/story/question';
import { STATUS_NAMES } from '../../shared/story/readiness';
import type { Story } from '../../shared/story/story';
import type { StoryView } from '../../shared/story/view';
import { plural } from '../../shared/text/plural';
import { markup, type Markup } from './html';
import { tableMarkup } from './table-markup';

function section(title: string, entries: (Markup | string)[]): Markup | false {
  return (
    entries.length > 0 &&
    markup`<h3>${title}</h3><ul>${entries.map((entry) => markup`<li>${entry}</li>`)}</ul>`
  );
}

function claimsMarkup(story: Story): Markup[] {
  return scenariosByClaim(accepted(story.claims), accepted(story.scenarios)).map(
    ({ claim, scenarios }) =>
      markup`<div>${claim && markup`<p class="card claim">${claim.text}</p>`}${scenarios.map(
        ({ gherkin }) => markup`<pre class="card scenario">${gherkin}</pre>`,
      )}</div>`,
  );
}

function decisionsOf(story: Story): Markup[] {
  return standing(story.questions).flatMap(({ text, resolution }) =>
    resolution
      ? markup`${text} <strong>${resolution.text}</strong> <small>${CLOSING_NAMES[resolution.kind]} by ${resolution.by}, ${resolution.at.slice(0, 10)}</small>`
      : [],
  );
}

/** What has been decided about a story and what has not. Proposals are only counted. */
export function storySheet(view: StoryView, titleOf: (story: string) => string): Markup {
  const { story, title, status, clause, blockers } = view;
  const proposals = proposalsOf(story).length;
  const facts = [
    STATUS_NAMES[status],
    ...story.tags,
    ...story.dependsOn.map((id) => `needs “${titleOf(id)}”`),
    ...(proposals > 0 ? [`${plural(proposals, 'undecided proposal')} not shown`] : []),
  ];
  const claims = claimsMarkup(story);
  // Until it has been refined, the draft is all there is to read.
  const opening = (claims.length > 0 && clauseSentence(clause, story.language)) || story.draft.trim();
  const open = status === 'draft' ? [] : blockers;
  return markup`<article id="${story.id}" lang="${story.language}">
<h2>${title}</h2><p class="meta">${facts.join(' · ')}</p>
${opening && markup`<p class="card story">${opening}</p>`}
${claims.length > 0 && markup`<h3>Claims and their scenarios</h3><div class="claims">${claims}</div>`}
${accepted(story.tables).map(tableMarkup)}
${open.length > 0 && markup`<h3>Still open</h3>${open.map(({ message }) => markup`<p class="card open">${message}</p>`)}`}
${section('Decided', decisionsOf(story))}
${NOTE_TITLES.map(({ list, title: heading }) =>
  section(
    heading,
    accepted(story[list]).map(({ text }) => text),
  ),
)}
</article>`;
}
