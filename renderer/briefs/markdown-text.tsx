import { createElement, Fragment, useMemo, type ReactNode } from 'react';
import { parseMarkdown, type MarkdownNode } from '../../shared/markdown/parse';
import { GherkinText } from '../ui/gherkin-text';

function show({ type, tag, text, info, children }: MarkdownNode, language?: string): ReactNode {
  const inner = children.map((child) => show(child, language));
  switch (type) {
    case 'text':
    case 'hr':
      return text;
    case 'softbreak':
    case 'hardbreak':
      return '\n';
    case 'code_inline':
      return <code>{text}</code>;
    case 'fence':
    case 'code_block':
      return info === 'gherkin' ? (
        <div className="code-block">
          <GherkinText text={text.trimEnd()} language={language} />
        </div>
      ) : (
        <div className="verbatim">{text.trimEnd()}</div>
      );
    default:
      return createElement(
        type === 'heading' ? 'strong' : tag === 'ol' ? 'ul' : tag || Fragment,
        null,
        ...inner,
      );
  }
}

export function MarkdownText({ text, language }: { text: string; language?: string }): ReactNode {
  const blocks = useMemo(() => parseMarkdown(text).map((block) => show(block, language)), [text, language]);
  return createElement('div', { className: 'brief-markdown' }, ...blocks);
}
