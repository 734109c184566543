import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from './badge';
import { Button } from './button';

/** What a form says of a key or a token, which it never gets back to show. */
export const SECRET_NOTES = {
  keyring: 'It is kept in this computer’s key storage, never in the repository.',
  memory: 'No key storage is available here, so it is held in memory and forgotten when the app stops.',
  stored: 'Saved. Paste another to replace it.',
};

interface TestRowProps {
  /** The button's label while the form has something to save. */
  saving: string | false;
  busy: boolean;
  disabled: boolean;
  /** What the last test found, if it passed. */
  passed?: string;
  /** Further buttons. */
  children: ReactNode;
}

/** The foot of a form that connects to a service. */
export function TestRow({ saving, busy, disabled, passed, children }: TestRowProps): ReactNode {
  return (
    <div className="row wrap">
      <Button type="submit" variant={saving ? 'primary' : undefined} busy={busy} disabled={disabled}>
        {saving || 'Test the connection'}
      </Button>
      {children}
      <span role="status">
        {passed && (
          <Badge tone="green" icon={Check}>
            {passed}
          </Badge>
        )}
      </span>
    </div>
  );
}
