import { Bot, GitBranch, GitCommitHorizontal, Server, X, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AGENTS, isAgent, type AgentId } from '../../shared/hooks/agents';
import { layerName, LAYERS, NO_COMMAND, type Layer } from '../../shared/hooks/set-up';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { Section } from '../ui/layout';
import { Rows, Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';
import { HooksDialog } from './hooks-dialog';

const IN_CI = 'Checks every change before it is merged. Made a required check, it cannot be skipped.';
const WITH_HOOK =
  'Reads stories and asks you through MCP. Its edit of a locked scenario is refused, though a script can get round that.';
const WITHOUT_HOOK =
  'Reads stories and asks you through MCP. Its edits are checked only by the commit hook and CI.';

interface Look {
  icon: LucideIcon;
  does: string;
}

const LOOKS: Record<Exclude<Layer, AgentId>, Look> = {
  git: {
    icon: GitCommitHorizontal,
    does: 'Stops a commit that changes a locked scenario. It can be skipped.',
  },
  github: { icon: Server, does: IN_CI },
  gitlab: { icon: Server, does: IN_CI },
  merge: {
    icon: GitBranch,
    does: 'Lets git merge two people’s changes to different scenarios of one story.',
  },
};

const lookOf = (layer: Layer): Look =>
  isAgent(layer) ? { icon: Bot, does: AGENTS[layer].hook ? WITH_HOOK : WITHOUT_HOOK } : LOOKS[layer];

export function HooksSection(): ReactNode {
  // Hooks lie outside the watched specs.
  const { data: status, failure, reload } = useCoreQuery('guard.status', {}, { refetchOnWindowFocus: true });
  const [asked, setAsked] = useState<'install' | 'undo'>();
  const [notices, setNotices] = useState<string[]>([]);
  const { installed = [], suggested = [], behind = [], outdated = false } = status ?? {};
  const layers = LAYERS.filter((layer) => installed.includes(layer) || suggested.includes(layer));
  // The driver needs the command-line program, which somebody who uses the app may not have.
  // Both CI services are suggested where nothing shows which one the team uses.
  const isGuess = suggested.includes('github') && suggested.includes('gitlab');
  const unticked: Layer[] = isGuess ? ['merge', 'github', 'gitlab'] : ['merge'];
  const ticked = layers.filter((layer) => !unticked.includes(layer) || installed.includes(layer));
  const actions = status && (
    <>
      {installed.length > 0 && (
        <Button variant="quiet" onClick={() => setAsked('undo')}>
          Remove…
        </Button>
      )}
      <Button onClick={() => setAsked('install')}>
        {installed.length > 0 ? 'Update hooks…' : 'Set up hooks and agents…'}
      </Button>
    </>
  );
  return (
    <Section
      title="Hooks"
      hint="They check the locks while developers and coding agents work."
      actions={actions}
    >
      <FailureNotice failure={failure} />
      {outdated && (
        <Notice tone="orange">
          {behind.length > 0 ? 'A part of the set-up' : 'The script that the hooks run'} is missing or from
          another version. Choose “Update hooks”.
        </Notice>
      )}
      {status?.lacksCommand && <Notice tone="orange">{NO_COMMAND}</Notice>}
      <Rows>
        {layers.map((layer) => {
          const { icon: Icon, does } = lookOf(layer);
          return (
            <li key={layer} className="row wrap">
              <Icon />
              <div className="grow">
                <strong>{layerName(layer)}</strong>
                <p className="muted small">{does}</p>
              </div>
              {behind.includes(layer) ? (
                <Badge tone="orange">Out of date</Badge>
              ) : installed.includes(layer) ? (
                <Badge tone="green">Installed</Badge>
              ) : (
                <Badge>Not installed</Badge>
              )}
            </li>
          );
        })}
      </Rows>
      {notices.length > 0 && (
        <Notice
          tone="blue"
          title="Left for you to do"
          actions={<IconButton small icon={X} label="Dismiss" onClick={() => setNotices([])} />}
        >
          <Sentences of={notices} />
        </Notice>
      )}
      {asked && (
        <HooksDialog
          undo={asked === 'undo'}
          offered={asked === 'undo' ? installed : LAYERS}
          chosen={asked === 'undo' ? installed : ticked}
          onDone={(left) => {
            setNotices(left);
            reload();
          }}
          onClose={() => setAsked(undefined)}
        />
      )}
    </Section>
  );
}
