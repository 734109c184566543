import { X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { ModelStatus } from '../../shared/story/models';
import { SEATS, type Seat } from '../../shared/story/personas';
import { Button, IconButton } from '../ui/button';
import { TextArea } from '../ui/fields';
import { askAsUsual, goesByChat, hasModel } from './chat-store';

export function ReplyBox(props: {
  story: string;
  seat: Seat;
  text: string;
  status?: ModelStatus;
  onChange: (text: string) => void;
  onClose: () => void;
}): ReactNode {
  const { story, seat, text, status, onChange, onClose } = props;
  const byRules = status && !hasModel(status, [seat]) && !goesByChat(status, [seat]);
  const send = (): void => void (text.trim() && askAsUsual(story, { seats: [seat], reply: text }, status));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !text) onClose();
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  };
  return (
    <div className="stack tight">
      <TextArea
        key={seat}
        autoFocus
        label={`Your reply to the ${SEATS[seat].name}`}
        hint={
          byRules &&
          'The built-in rules cannot converse. They read rules, Given/When/Then examples and tables.'
        }
        value={text}
        onChange={onChange}
        onKeyDown={onKeyDown}
      />
      <div className="row">
        <Button variant="primary" className="grow" disabled={!text.trim()} onClick={send}>
          Send
        </Button>
        <IconButton icon={X} label="Discard the reply" onClick={onClose} />
      </div>
    </div>
  );
}
