import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { RoundRequest } from '../../shared/api/personas';
import { adviceIn } from '../../shared/personas/chat-advice';
import { describeAdded } from '../../shared/personas/describe-turn';
import { OWN_CHAT, type ModelStatus } from '../../shared/story/models';
import { SEATS } from '../../shared/story/personas';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { goToStory } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { refresh } from '../client/query-client';
import { refreshStory } from '../story/story-actions';
import { Button, CopyButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextArea, TextField } from '../ui/fields';
import { saveFile } from '../ui/files';
import { Fold, Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { changeChat, useChats, type ChatRound } from './chat-store';
import { useRounds } from './rounds-store';
import { replyAnswered } from './unsent-reply';
import './personas.css';

const names = new Intl.ListFormat('en-GB');

function Step({ number, children }: { number: number; children: ReactNode }): ReactNode {
  return (
    <div className="chat-step">
      <span className="chat-number" aria-hidden>
        {number}
      </span>
      <div className="stack tight">{children}</div>
    </div>
  );
}

function Request({
  story,
  text,
  pictures,
  seats,
  autoFocus,
}: { story: string; text: string; autoFocus: boolean } & Omit<RoundRequest, 'request'>): ReactNode {
  return (
    <>
      <h3>Paste the request into a new conversation</h3>
      <p className="muted">
        It asks for the {names.format(seats.map((seat) => SEATS[seat].name))}, and holds the story and
        passages of your repository. Use a chat that may see them.
      </p>
      <div className="row wrap">
        <CopyButton key={text} autoFocus={autoFocus} variant="primary" text={text}>
          Copy the request
        </CopyButton>
        <Button
          variant="quiet"
          icon={Download}
          title="For a chat that takes no message this long: attach the file."
          onClick={() => saveFile(`request-${story}.txt`, text)}
        >
          Save as a file
        </Button>
      </div>
      {pictures.length > 0 && (
        <Notice title={`Attach ${pictures.length === 1 ? 'this picture' : 'these pictures'} by hand`}>
          <Sentences of={pictures} />
        </Notice>
      )}
      <Fold summary={<span className="muted">Read it first ({plural(text.length, 'character')})</span>}>
        <pre className="code-block chat-text" tabIndex={0}>
          {text}
        </pre>
      </Fold>
    </>
  );
}

function FollowUp({ text }: { text: string }): ReactNode {
  return (
    <>
      <h3>Paste this into the same conversation</h3>
      <pre className="code-block chat-text" tabIndex={0}>
        {text}
      </pre>
      <div className="row">
        <CopyButton key={text} autoFocus variant="primary" text={text}>
          Copy the follow-up
        </CopyButton>
      </div>
    </>
  );
}

async function rememberName({ settings }: ModelStatus, chat: string): Promise<void> {
  if (settings.chat === chat) return;
  await attempt(call('personas.configure', { ...settings, chat }));
  await refresh({ queryKey: ['personas.status'] });
}

function ChatDialog({ story, chat }: { story: string; chat: ChatRound }): ReactNode {
  const { ask, pasted, followUp } = chat;
  const { data: status } = useCoreQuery('personas.status', {});
  const { data: asked, failure: unasked } = useCoreQuery('personas.ask', followUp ? null : { story, ...ask });
  const { busy, failure, run } = useAction();
  const [tried, setTried] = useState<string>();
  // The request can arrive late, and must not take the focus from somebody who is about to paste.
  const [isPasting, setPasting] = useState(false);
  const name = chat.name ?? status?.settings.chat ?? '';
  const advice = failure && adviceIn(failure.message);
  const end = (): void => void useChats.setState({ [story]: undefined });

  const take = async (): Promise<void> => {
    setTried(pasted);
    const reviewer = name.trim() || OWN_CHAT;
    const round = await call('personas.answer', { story, text: pasted, reviewer });
    const added = describeAdded(round.story, round.turns);
    const news = added
      ? `Added ${added}.`
      : round.turns.length > 0
        ? 'The reply adds no cards.'
        : 'That reply was taken in before.';
    if (status) await rememberName(status, reviewer);
    await refreshStory();
    if (!useRounds.getState()[story]?.controller) useRounds.setState({ [story]: undefined });
    replyAnswered(story, ask.reply);
    if (added) goToStory(story, 'map');
    if (round.followUp)
      return changeChat(story, { pasted: '', followUp: { text: round.followUp, added: news } });
    end();
    toast(news);
  };
  return (
    <Dialog
      title="Use my own chat"
      description="Any capable chat assistant can play the personas. Code checks its reply as it checks any model’s."
      onClose={() => changeChat(story, { open: false })}
      onSubmit={() => pasted.trim() && !busy && run(take)}
      footer={
        <>
          {followUp && !pasted && <Button onClick={end}>Leave it as it is</Button>}
          <Button
            type="submit"
            variant={pasted.trim() ? 'primary' : undefined}
            busy={busy}
            disabled={!pasted.trim()}
          >
            Take in the reply
          </Button>
        </>
      }
    >
      {followUp && (
        <Notice tone="green" title={followUp.added}>
          The reply had faults that one short message can mend.
        </Notice>
      )}
      <Step number={1}>
        {followUp && <FollowUp text={followUp.text} />}
        {asked?.request && (
          <Request
            story={story}
            text={asked.request}
            seats={asked.seats}
            pictures={asked.pictures}
            autoFocus={!pasted && !isPasting}
          />
        )}
        {asked?.request === null && (
          <>
            <h3>Nobody has anything to do</h3>
            <p className="muted">Nothing that they would look at has changed since their last turn.</p>
            <div className="row">
              <Button onClick={() => changeChat(story, { ask: { ...ask, again: true } })}>
                Ask them to look again
              </Button>
            </div>
          </>
        )}
        {!followUp && !asked && !unasked && <p className="muted">Writing the request…</p>}
        <FailureNotice failure={unasked} />
      </Step>
      <Step number={2}>
        <TextArea
          className="chat-reply"
          label="Paste the chat’s whole reply"
          rows={5}
          spellCheck={false}
          readOnly={busy}
          value={pasted}
          onChange={(text) => changeChat(story, { pasted: text })}
          onPointerDown={() => setPasting(true)}
          // A second reply takes the place of one that could not be used.
          onFocus={({ target }) => failure && tried === pasted && target.select()}
        />
        {tried === pasted && (
          <FailureNotice
            failure={failure}
            actions={
              advice && (
                <CopyButton small text={advice}>
                  Copy that
                </CopyButton>
              )
            }
          />
        )}
        <TextField
          label="Who answered?"
          hint="Its proposals carry this name."
          placeholder={OWN_CHAT}
          maxLength={60}
          value={name}
          onChange={(text) => changeChat(story, { name: text })}
        />
      </Step>
    </Dialog>
  );
}

/** Stands outside the round table’s panel, since a card can ask while that is closed. */
export function OwnChat({ story }: { story: string }): ReactNode {
  const chat = useChats((chats) => chats[story]);
  return chat?.open && <ChatDialog key={story} story={story} chat={chat} />;
}
