import { Argument, type Command } from 'commander';
import type { CommentSubject } from '../../shared/api/trackers';
import { Failure } from '../../shared/contract/failure';
import type { ServiceName } from '../../shared/trackers/connection';
import { asText } from '../../shared/trackers/markup';
import { describePosted, type CommentPreview, type TicketReply } from '../../shared/trackers/views';
import { action, call, interruption, note, type Report } from '../host/action';
import { importAndReport, withImportOptions, type ImportOptions } from './import';

const SERVICE_NAMES: ServiceName[] = ['jira-cloud', 'jira-dc', 'azure', 'github'];

const HELP = `
The command keeps no token. It reads one from AMIGOS_TOKEN_ and the tracker's name,
such as AMIGOS_TOKEN_JIRA, and sends it only to that tracker's address.

Examples:
  amigos tracker add jira-cloud https://example.atlassian.net --email me@example.com
  amigos tracker pull https://example.atlassian.net/browse/SHOP-12
  amigos tracker pull 'project = SHOP AND sprint in openSprints()' --dry-run
  amigos tracker push STORY`;

interface PullOptions extends ImportOptions {
  tracker?: string;
  sources: boolean;
}

interface PushOptions {
  brief?: string;
  for?: string;
  new?: boolean;
  post?: string;
}

async function list({ test }: { test?: boolean }, only?: string): Promise<Report> {
  const all = (await call('trackers.list', {})).trackers.filter(({ name }) => !only || name === only);
  const trackers = [];
  const lines = [];
  for (const tracker of all) {
    const { name, service, address, token, variable } = tracker;
    const tested: { account?: string; failure?: string } =
      test && (token !== 'none' || !only)
        ? await call('trackers.test', { tracker: name }).catch(({ message }: Error) => ({ failure: message }))
        : {};
    const state = token === 'none' ? `No token: set ${variable}.` : `Token from ${variable}.`;
    trackers.push({ ...tracker, ...tested });
    lines.push(`${name}  ${service}  ${address}`);
    lines.push(`  ${tested.failure ?? (tested.account ? `Connected as ${tested.account}.` : state)}`);
  }
  return {
    json: { trackers },
    text: lines.join('\n') || 'You have no tracker yet. Add one with “amigos tracker add”.',
    status: trackers.some(({ failure }) => failure) ? 1 : 0,
  };
}

function subjectOf(story: string | undefined, { brief, for: audience }: PushOptions): CommentSubject {
  if (brief && !story) return { brief, audience };
  if (story && !brief && !audience) return { story };
  throw new Failure('usage', 'Name either a story, or a brief with --brief. Only a brief takes --for.');
}

function describePreview(preview: CommentPreview): string {
  const { ticket, action: next, blocks, notices, overwrites, mayBeNew, current, digest } = preview;
  const place = `${ticket.key}, “${ticket.title}” (${ticket.url})`;
  if (next === 'none') return [...notices, `The comment on ${place} is up to date.`].join('\n');
  return [
    `${next === 'add' ? 'A new comment' : 'The new text of the comment'} on ${place}:\n`,
    `${asText(blocks)}\n`,
    ...(overwrites ? [`It now reads:\n\n${current?.text}\n`] : []),
    ...notices,
    ...(mayBeNew ? ['To leave it alone and add your own, use --new.'] : []),
    `Nothing was posted. To post this, repeat the command with --post ${digest}`,
  ].join('\n');
}

async function push(story: string | undefined, options: PushOptions): Promise<Report> {
  const request = { about: subjectOf(story, options), asNew: options.new };
  const signal = interruption();
  if (options.post === undefined) {
    const preview = await call('trackers.preview', request, { signal });
    return { json: preview, text: describePreview(preview) };
  }
  const posted = await call('trackers.post', { ...request, digest: options.post }, { signal });
  return { json: posted, text: `${describePosted(posted)}\n${posted.ticket.url}` };
}

function describeReply({ id, author, at, text, restricted, answer }: TicketReply): string {
  const marks = [answer.option && `option ${answer.option}`, restricted && 'restricted visibility'].filter(
    Boolean,
  );
  return `${[id, author, at.slice(0, 10), ...marks].join('  ')}\n${text.replace(/^/gm, '    ')}\n`;
}

async function replies(
  brief: string,
  { confirm, option }: { confirm?: string; option?: string },
): Promise<Report> {
  const found = await call('trackers.replies', { brief }, { signal: interruption() });
  const { key } = found.ticket;
  if (confirm === undefined) {
    const ending = found.replies[0]
      ? 'To record one as the answer, add --confirm ID, and --option N if it means an option.'
      : found.postedAt
        ? `Nobody has replied on ${key} yet.`
        : `This brief is not on ${key}. Post it with “amigos tracker push --brief ${brief}”.`;
    return { json: found, text: [...found.replies.map(describeReply), ending].join('\n') };
  }
  const reply = found.replies.find(({ id }) => id === confirm);
  if (!reply) throw new Failure('not-found', `No reply on ${key} has the id “${confirm}”.`);
  const answer = option ? { option: Number(option), why: reply.answer.why } : reply.answer;
  const answered = await call('briefs.answer', { brief, ...answer });
  const recorded = answered.view.answers.at(-1)?.text;
  return { json: answered, text: [`Recorded as the answer: ${recorded}`, ...answered.effects].join('\n') };
}

export function addTrackersCommands(program: Command): void {
  const tracker = program
    .command('tracker')
    .description('pull tickets from Jira, Azure DevOps or GitHub, and comment on them')
    .addHelpText('after', HELP);
  action(
    tracker
      .command('add')
      .description('save a tracker in your own settings, and test it if its token is set')
      .addArgument(new Argument('<kind>').choices(SERVICE_NAMES))
      .argument('<address>', 'the Jira site, Azure DevOps project or GitHub repository')
      .option('--email <address>', 'for Jira Cloud: the account that the token belongs to')
      .option('--name <name>', 'what to call it (default: jira, azure or github)'),
    async (service: ServiceName, address: string, { email, name }: { email?: string; name?: string }) =>
      list({ test: true }, (await call('trackers.add', { service, address, email, name })).name),
  );
  action(
    tracker
      .command('list')
      .description('show your trackers')
      .option('--test', 'try each; exit 1 if one fails'),
    (options: { test?: boolean }) => list(options),
  );
  action(
    tracker.command('remove').description('forget a tracker').argument('<name>'),
    async (name: string) => {
      await call('trackers.remove', { tracker: name });
      return { json: { removed: name }, text: `Removed ${name}.` };
    },
  );
  action(
    withImportOptions(tracker.command('pull'))
      .description('import tickets, with their comments and attachments as sources')
      .argument('[what...]', 'a query, or tickets’ links or keys (default: the tickets pulled before)')
      .option('--tracker <name>', 'the tracker to ask, if you have several')
      .option('--no-sources', 'leave out comments and attachments'),
    async (what: string[], { tracker: name, sources, ...options }: PullOptions) => {
      const onProgress = ({ message }: { message: string }): void => {
        if (process.stderr.isTTY) note(message);
      };
      const request = { tracker: name, from: what.join(' '), sources };
      return importAndReport([await call('trackers.pull', request, { onProgress })], options);
    },
  );
  action(
    tracker
      .command('push')
      .description('preview, and then post, the comment of an approved story or of a brief')
      .argument('[story]')
      .option('--brief <id>', 'post this brief on its story’s ticket')
      .option('--for <whom>', 'whom the brief asks, such as Legal')
      .option('--new', 'add a comment beside one that somebody else wrote or edited')
      .option('--post <digest>', 'post what the preview with this digest showed'),
    push,
  );
  action(
    tracker
      .command('replies')
      .description('show the comments that followed a brief, or confirm one as its answer')
      .argument('<brief>')
      .option('--confirm <id>', 'record this reply as the answer')
      .option('--option <number>', 'with --confirm: the option that the reply means'),
    replies,
  );
}
