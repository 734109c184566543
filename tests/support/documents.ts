import { strToU8, zipSync } from 'fflate';

const zip = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))),
  );

/** A PDF with one line of text on each page. An empty line makes a page as a scan has it. */
export function pdf(pages, { password = false, font = '/Subtype /Type1 /BaseFont /Helvetica' } = {}) {
  const streams = pages.map((text) => (text ? `BT /F1 10 Tf 40 700 Td (${text}) Tj ET` : '0 0 99 99 re f'));
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${5 + 2 * at} 0 R`).join(' ')}] >>`,
    `<< /Type /Font ${font} >>`,
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`,
    ...streams.flatMap((stream, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> /Contents ${6 + 2 * at} 0 R >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    ]),
  ];
  let text = '%PDF-1.4\n';
  const entries = objects.map((object, at) => {
    const entry = `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return entry;
  });
  const size = objects.length + 1;
  const locked = password ? '/Encrypt 4 0 R /ID [<00> <00>]' : '';
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${entries.join('')}`;
  return Buffer.from(
    `${text}${table}trailer\n<< /Size ${size} /Root 1 0 R ${locked} >>\nstartxref\n${text.length}\n%%EOF\n`,
  );
}

/** A Word file with a heading, a paragraph and a table. */
export function word(heading, text, rows = []) {
  const paragraph = (words, style = '') => `<w:p>${style}<w:r><w:t>${words}</w:t></w:r></w:p>`;
  const row = (cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`;
  const body = [
    paragraph(heading, '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'),
    paragraph(text),
    rows.length > 0 ? `<w:tbl>${rows.map(row).join('')}</w:tbl>` : '',
  ];
  return zip({
    'word/document.xml': `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`,
  });
}

/** A Word file of paragraphs, each plain, bold, or a heading of some level. */
export function wordOf(paragraphs) {
  const body = paragraphs.map(({ text, level, bold }) => {
    const style = level ? `<w:pPr><w:pStyle w:val="Heading${level}"/></w:pPr>` : '';
    return `<w:p>${style}<w:r>${bold ? '<w:rPr><w:b/></w:rPr>' : ''}<w:t>${text}</w:t></w:r></w:p>`;
  });
  return zip({
    'word/document.xml': `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`,
  });
}

export function workbook(name, rows) {
  const cell = (text, column, line) =>
    `<c r="${'ABCDEF'[column]}${line}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const data = rows.map(
    (cells, at) =>
      `<row r="${at + 1}">${cells.map((text, column) => cell(text, column, at + 1)).join('')}</row>`,
  );
  return zip({
    'xl/workbook.xml': `<workbook xmlns:r="urn:r"><sheets><sheet name="${name}" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="a" Target="worksheets/one.xml"/></Relationships>',
    'xl/worksheets/one.xml': `<worksheet><sheetData>${data.join('')}</sheetData></worksheet>`,
  });
}

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

export const upload = (name, content) => ({ name, base64: Buffer.from(content).toString('base64') });
