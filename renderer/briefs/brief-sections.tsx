import type { ReactNode } from 'react';
import { SECTIONS, type Brief, type BriefOption, type Section } from '../../shared/briefs/brief';
import { GherkinText } from '../ui/gherkin-text';
import { MarkdownText } from './markdown-text';
import './briefs.css';

export function OptionText({ option, language }: { option: BriefOption; language?: string }): ReactNode {
  return (
    <span className="grow stack tight">
      <span>
        <strong>
          {option.number}. {option.text}
        </strong>
        <span className="brief-consequence muted">{option.consequence}</span>
      </span>
      {option.gherkin && (
        <span className="code-block">
          <GherkinText text={option.gherkin} language={language} />
        </span>
      )}
    </span>
  );
}

interface SectionsProps {
  brief: Brief;
  language?: string;
  /** The options that answers have chosen. */
  chosen?: (number | undefined)[];
  /** Takes the place of the list of options. */
  choices?: ReactNode;
}

/** The eight sections, in their order. */
export function BriefSections({ brief, language, chosen = [], choices }: SectionsProps): ReactNode {
  const bodyOf = (section: Section): ReactNode => {
    if (section === 'question') return <strong>{brief.question}</strong>;
    if (section !== 'options') return <MarkdownText text={brief.prose[section]} language={language} />;
    return (
      choices ?? (
        <ul className="plain-list stack tight">
          {brief.options.map((option) => (
            <li key={option.number} className="brief-option" data-chosen={chosen.includes(option.number)}>
              <OptionText option={option} language={language} />
            </li>
          ))}
        </ul>
      )
    );
  };
  return (
    <dl className="brief-sections">
      {Object.entries(SECTIONS).map(([section, title]) => (
        <div key={section}>
          <dt>{title}</dt>
          <dd>{bodyOf(section as Section)}</dd>
        </div>
      ))}
      {brief.notes && (
        <div>
          <dt>Notes</dt>
          <dd>
            <MarkdownText text={brief.notes} language={language} />
          </dd>
        </div>
      )}
    </dl>
  );
}
