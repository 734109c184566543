import { reportCommands } from '../../shared/api/report';
import { describeFailure, type FailureData } from '../../shared/contract/failure';
import { STATUS_NAMES } from '../../shared/status/open-points';
import type { StorySummary, StoryView } from '../../shared/status/view';
import { titleOf } from '../../shared/story/clause';
import { plural } from '../../shared/text/plural';
import { markup, Markup } from '../report/html';
import { storySheet } from '../report/story-sheet';
import { Backlog } from '../across/backlog';
import { handle } from '../session/handle';
import type { Session } from '../session/session';
import { productTemplate } from '../session/templates';
import { summaryOf, viewOf } from '../status/story-view';
import { inSlices } from '../story/in-slices';
import { findStory, readStories } from '../story/story-store';

function page(session: Session, title: string, body: Markup): { name: string; html: string } {
  const { source } = markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Markup(productTemplate(session, 'report.css'))}</style></head>
<body><main>${body}</main></body></html>
`;
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return { name: `${['amigos', ...words.slice(0, 8)].join('-').slice(0, 80)}.html`, html: source };
}

function index(name: string, stories: StorySummary[], unreadable: FailureData[]): Markup {
  const rows = stories.map(
    ({ id, title, status, scenarios, blockers, waitsFor }) =>
      markup`<tr><td><a href="#${id}">${title}</a></td><td>${STATUS_NAMES[status]}</td><td>${scenarios}</td><td>${
        status !== 'draft' && blockers > 0 && `${blockers}, for the ${waitsFor.join(' and the ')}`
      }</td></tr>`,
  );
  return markup`<header><h1>${name}</h1>
<p class="meta">${plural(stories.length, 'story', 'stories')}, as of ${new Date().toISOString().slice(0, 10)}</p>
${unreadable.map((failure) => markup`<p class="card open">Left out: ${describeFailure(failure)}</p>`)}
<table class="index"><tr><th>Story</th><th>Status</th><th>Scenarios</th><th>To settle</th></tr>${rows}</table></header>`;
}

export default handle(reportCommands, {
  'report.html': async ({ story: reference }, { session, signal }) => {
    const { workspace } = session;
    const { stories, unreadable } = readStories(workspace);
    const byId = new Map(stories.map((story) => [story.id, story]));
    const sheetOf = (view: StoryView): Markup =>
      storySheet(view, (id) => titleOf(byId.get(id) ?? { title: id, draft: '' }));
    if (reference) {
      const view = viewOf(workspace, findStory(workspace, reference));
      return page(session, view.title, sheetOf(view));
    }
    const views: StoryView[] = [];
    const backlog = await Backlog.read(workspace, signal);
    for await (const story of inSlices(stories, signal))
      if (!story.archived) views.push(viewOf(workspace, story, undefined, backlog.blockersOf(story)));
    const { name } = workspace.info;
    return page(session, name, markup`${index(name, views.map(summaryOf), unreadable)}${views.map(sheetOf)}`);
  },
});
