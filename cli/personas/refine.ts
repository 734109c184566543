import { existsSync, statSync } from 'node:fs';
import type { Round, RoundProgress } from '../../shared/api/personas';
import { canRefineInBulk, refineMany, type RoundResult } from '../../shared/api/refine-many';
import { describeFailure, describePlace, Failure } from '../../shared/contract/failure';
import { refuseLargeFile } from '../../shared/import/limits';
import { reviewerName } from '../../shared/story/item';
import { personaSchema, SEATS, type Seat } from '../../shared/story/personas';
import { plural } from '../../shared/text/plural';
import { call, interruption, note, readUpload, type Report } from '../host/action';
import { warnOfOldScript } from '../story/old-script';
import { askAboutItem, proposeAmendments } from './about-item';
import { roundJson, roundLine, roundText } from './output';
import { printRequest, readReply, takeReply } from './own-chat';

export interface RefineFlags {
  all?: boolean;
  offline?: boolean;
  role?: Seat;
  reply?: string;
  again?: boolean;
  showRequest?: boolean;
  ask?: boolean;
  answer?: string;
  reviewer?: string;
  why?: string;
  options?: string;
  amend?: string;
}

async function storiesIn(name: string, { showRequest }: RefineFlags): Promise<string[]> {
  const file = existsSync(name) ? statSync(name) : undefined;
  if (!file?.isFile()) {
    const view = await call('story.get', { story: name }).catch((error: unknown) => {
      if (!(error instanceof Failure) || error.code !== 'not-found') throw error;
      throw new Failure(error.code, `${error.message} Nor is there such a file.`);
    });
    return [view.story.id];
  }
  // A story's own file names that story; importing it would make a draft of its YAML.
  const own = /(?:^|[\\/])stories[\\/](\w+)\.yaml$/.exec(name)?.[1];
  if (own) return [own];
  refuseLargeFile(name, file.size);
  const { stories, notes } = await call('backlog.import', { files: [readUpload(name)] });
  for (const { message, ...place } of notes) note(`${describePlace(place)}: ${message}`);
  if (showRequest) note(`Imported ${plural(stories.length, 'story', 'stories')} from ${name}.`);
  return stories.map(({ id }) => id);
}

async function chosenStories(names: string[], flags: RefineFlags): Promise<string[]> {
  if (names.length === 0 && !flags.all) throw new Failure('usage', 'Name a story or a file, or add --all.');
  const ids: string[] = [];
  for (const name of names) ids.push(...(await storiesIn(name, flags)));
  if (flags.all) {
    const { stories, unreadable } = await call('story.list', {});
    for (const failure of unreadable) note(describeFailure(failure));
    ids.push(...stories.filter(canRefineInBulk).map(({ id }) => id));
  }
  if (ids.length === 0) throw new Failure('not-found', 'There is no story to refine.');
  return [...new Set(ids)];
}

async function showRequests(stories: string[], { role, reply }: RefineFlags): Promise<Report> {
  const requests = [];
  for (const story of stories) {
    for (const seat of role ? [role] : personaSchema.options) {
      const request = await call('personas.preview', { story, seat, reply });
      if (request) requests.push({ story, role: seat, ...request });
    }
  }
  const texts = requests.flatMap(({ role: seat, url, parts }) => [
    `===== ${SEATS[seat].name}: to ${url}`,
    ...parts.map(({ title, text }) => `----- ${title}\n${text}`),
  ]);
  return { json: { requests }, text: texts.join('\n\n') || 'Nothing would be sent: no model is set up.' };
}

async function onlyStory(names: string[], flags: RefineFlags): Promise<string> {
  const [story, another] = names.length === 1 ? await chosenStories(names, flags) : [];
  if (!story || another) throw new Failure('usage', 'Name one story for this.');
  return story;
}

/** The flags that act on one story. Undefined when none is given. */
async function onOneStory(names: string[], flags: RefineFlags): Promise<Report | undefined> {
  const { ask, answer, reviewer, why, options, amend, role, reply, again } = flags;
  if (answer !== undefined) {
    const text = await readReply(answer);
    return takeReply(await onlyStory(names, flags), text, reviewer);
  }
  if (reviewer !== undefined)
    throw new Failure('usage', '--reviewer names whoever wrote the reply that --answer takes in.');
  if (amend !== undefined) return proposeAmendments(await onlyStory(names, flags), amend);
  const item = why ?? options;
  if (item !== undefined)
    return askAboutItem(await onlyStory(names, flags), item, why === undefined ? 'options' : 'why', ask);
  return ask
    ? printRequest({ story: await onlyStory(names, flags), seats: role && [role], reply, again })
    : undefined;
}

function showProgress(progress: RoundProgress): void {
  const name = SEATS[progress.seat].name;
  if (progress.type === 'started') note(`${name} (${reviewerName(progress.reviewer)})…`);
  if (progress.type === 'notice') note(`${name}: ${progress.message}`);
}

export async function refine(names: string[], flags: RefineFlags): Promise<Report> {
  await warnOfOldScript();
  const { role, reply, offline, again } = flags;
  if (reply !== undefined && !role) throw new Failure('usage', 'Add --role to say whom the reply is for.');
  const report = await onOneStory(names, flags);
  if (report) return report;
  const stories = await chosenStories(names, flags);
  if (flags.showRequest) return showRequests(stories, flags);

  const isBatch = stories.length > 1;
  const outcomes: RoundResult[] = [];
  let asked: Seat | undefined;
  let anyFinished = false;
  const stop = await refineMany(
    call,
    stories,
    { seats: role && [role], reply, offline, again },
    {
      signal: interruption(),
      onProgress(_story, progress) {
        asked = progress.seat;
        anyFinished ||= progress.type === 'finished';
        if (!isBatch || progress.type === 'notice') showProgress(progress);
      },
      onOutcome(outcome) {
        const count = `[${outcomes.push(outcome)}/${stories.length}]`;
        if (isBatch)
          note(`${count} ${'round' in outcome ? outcome.round.title : describeFailure(outcome.failure)}`);
      },
    },
  );

  const rounds = outcomes.flatMap((outcome): Round[] => ('round' in outcome ? [outcome.round] : []));
  const failed = outcomes.filter((outcome) => 'failure' in outcome);
  const [first] = rounds;
  const failure = stop ?? failed.at(-1)?.failure;
  if (failure && (outcomes.length === 0 || !isBatch)) {
    const resume =
      asked && anyFinished
        ? ` Finished work is saved: the same command resumes with the ${SEATS[asked].name}.`
        : '';
    throw new Failure(failure.code, failure.message + resume, failure.place);
  }
  if (first && !isBatch) return { json: roundJson(first), text: await roundText(first) };

  if (stop) note(`amigos: ${describeFailure(stop)}`);
  const left = stories.slice(outcomes.length);
  const summary = `Refined ${rounds.length} of ${stories.length} stories.${failure ? ' The same command resumes.' : ''}`;
  const failures = failed.map(({ story, failure }) => `${story}  failed: ${describeFailure(failure)}`);
  return {
    json: { ...(first && roundJson(first)), stories: rounds.map(roundJson), failed, left, error: stop },
    text: [...rounds.map(roundLine), ...failures, summary].join('\n'),
    status: failure ? 2 : 0,
  };
}
