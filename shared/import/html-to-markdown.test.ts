import { expect, it } from 'vitest';
import { htmlToMarkdown } from './html-to-markdown';

it.each([
  ['<div>Given a</div><div>When b</div>', 'Given a\nWhen b'],
  ['<p>a<br>b</p>', 'a\nb'],
  ['<ul><li>a</li><li>b</li></ul>', '- a\n- b'],
  ['<p>a <i>b</i> user_id</p>', 'a b user_id'],
  ['<p>see <img src="https://example.com/a.png" alt="form"></p>', 'see (image: form)'],
])('keeps the text that stored digests rest on: %s', (html, markdown) => {
  expect(htmlToMarkdown(html, { file: 'export.csv' })).toBe(markdown);
});
