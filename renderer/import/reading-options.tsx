import { Columns3 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { FilePreview } from '../../shared/api/import';
import {
  FORMAT_NAMES,
  splitSchema,
  type Field,
  type ReadOptions,
  type SheetLayout,
  type SplitMode,
} from '../../shared/import/entry';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Select } from '../ui/fields';

const SPLITS: Record<SplitMode, string> = {
  auto: 'Find the stories',
  none: 'All of it is one story',
  lines: 'A story on each line',
  paragraphs: 'A story in each paragraph',
  headings: 'A story under each heading',
};

const FIELDS: [Field, string][] = [
  ['title', 'Title'],
  ['description', 'Description'],
  ['criteria', 'Acceptance criteria'],
  ['key', 'Tracker key'],
  ['actor', 'As a…'],
  ['capability', 'I want…'],
  ['benefit', 'So that…'],
  ['tags', 'Tags'],
];

interface Choice {
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

function Columns({ layout, options, onChange }: Choice & { layout: SheetLayout }): ReactNode {
  return (
    <fieldset className="import-columns">
      <legend className="visually-hidden">Which column holds what</legend>
      {FIELDS.map(([field, label]) => {
        const used = options.columns?.[field] ?? layout.columns[field];
        const choices = [[], ...(used.length > 1 ? [used] : []), ...layout.names.map((name) => [name])];
        return (
          <Select
            key={field}
            label={label}
            value={JSON.stringify(used)}
            onChange={(names) =>
              onChange({ ...options, columns: { ...options.columns, [field]: JSON.parse(names) } })
            }
          >
            {choices.map((names) => (
              <option key={JSON.stringify(names)} value={JSON.stringify(names)}>
                {names.join(' + ') || 'None'}
              </option>
            ))}
          </Select>
        );
      })}
    </fieldset>
  );
}

/** What a file was taken for, and the ways to overrule that. `children` names the file. */
export function ReadingOptions(props: Choice & { preview: FilePreview; children: ReactNode }): ReactNode {
  const { preview, options, onChange, children } = props;
  const { format, layout, failure } = preview;
  const [toggled, setShowsColumns] = useState<boolean>();
  const showsColumns = toggled ?? (failure?.code === 'no-columns' || options.columns !== undefined);
  return (
    <>
      <div className="row wrap import-source">
        {children}
        {format && <Badge>{FORMAT_NAMES[format]}</Badge>}
        <span className="grow" />
        {(format === 'text' || options.split) && (
          <Select
            label="Divide into stories"
            hideLabel
            value={options.split ?? 'auto'}
            onChange={(split) => onChange({ split: splitSchema.parse(split) })}
          >
            {splitSchema.options.map((split) => (
              <option key={split} value={split}>
                {SPLITS[split]}
              </option>
            ))}
          </Select>
        )}
        {layout && layout.sheets.length > 1 && (
          <Select
            label="Sheet"
            hideLabel
            value={options.sheet ?? layout.sheet}
            onChange={(sheet) => onChange({ sheet })}
          >
            {layout.sheets.map((sheet) => (
              <option key={sheet} value={sheet}>
                {sheet}
              </option>
            ))}
          </Select>
        )}
        {layout && (
          <Button icon={Columns3} aria-expanded={showsColumns} onClick={() => setShowsColumns(!showsColumns)}>
            Columns
          </Button>
        )}
      </div>
      {layout && showsColumns && <Columns layout={layout} options={options} onChange={onChange} />}
    </>
  );
}
