import type { ReactNode } from 'react';
import type { Overruled } from '../../shared/across/overruled';
import { goToStory } from '../client/navigation';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Rows } from '../ui/lists';

/** The scenarios that still expect what a precedence has set aside. */
export function OverruledList({ overruled }: { overruled: Overruled[] }): ReactNode {
  return (
    <Rows>
      {overruled.map(({ story, title, scenario, winner, message }) => (
        <li key={`${story} ${scenario} ${winner}`} className="row">
          <Badge tone="orange">Overruled</Badge>
          <span className="grow">
            {message}
            <div className="muted small">In “{title}”</div>
          </span>
          <Button small onClick={() => goToStory(story, 'map', scenario)}>
            Show the scenario
          </Button>
        </li>
      ))}
    </Rows>
  );
}
