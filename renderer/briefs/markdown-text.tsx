import { Lexer, type MarkedToken, type Token } from 'marked';
import { Fragment, useMemo, type ReactNode } from 'react';
import { GherkinText } from '../ui/gherkin-text';

function nodesOf(tokens: Token[] = [], language?: string): ReactNode {
  return tokens.map((token, at) => <Fragment key={at}>{nodeOf(token as MarkedToken, language)}</Fragment>);
}

// HTML, links and images are shown as the text that they are: a brief comes from anybody who can push a branch.
function nodeOf(token: MarkedToken, language?: string): ReactNode {
  const inner = (tokens?: Token[]): ReactNode => nodesOf(tokens, language);
  switch (token.type) {
    case 'space':
      return null;
    case 'paragraph':
      return <p>{inner(token.tokens)}</p>;
    case 'heading':
    case 'strong':
      return <strong>{inner(token.tokens)}</strong>;
    case 'em':
      return <em>{inner(token.tokens)}</em>;
    case 'blockquote':
      return <blockquote>{inner(token.tokens)}</blockquote>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return token.lang === 'gherkin' ? (
        <div className="code-block">
          <GherkinText text={token.text} language={language} />
        </div>
      ) : (
        <div className="verbatim">{token.text}</div>
      );
    case 'list':
      return (
        <ul>
          {token.items.map((item, at) => (
            <li key={at}>{inner(item.tokens)}</li>
          ))}
        </ul>
      );
    case 'table':
      return (
        <table>
          <tbody>
            {[token.header, ...token.rows].map((row, at) => (
              <tr key={at}>
                {row.map((cell, column) =>
                  at === 0 ? (
                    <th key={column}>{inner(cell.tokens)}</th>
                  ) : (
                    <td key={column}>{inner(cell.tokens)}</td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      );
    case 'text':
      return token.tokens ? inner(token.tokens) : token.text;
    case 'escape':
      return token.text;
    default:
      return token.raw;
  }
}

export function MarkdownText({ text, language }: { text: string; language?: string }): ReactNode {
  const nodes = useMemo(() => nodesOf(new Lexer().lex(text), language), [text, language]);
  return <div className="brief-markdown">{nodes}</div>;
}
