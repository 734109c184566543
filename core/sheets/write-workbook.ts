import { strToU8, zipSync } from 'fflate';
import { Failure } from '../../shared/contract/failure';
import { element, NOT_XML, XML_HEAD, xmlText } from './write-xml';

export interface SheetToWrite {
  name: string;
  rows: string[][];
  /** The 0-based row of the headings, which are bold and stay in view. */
  headings: number;
}

const LONGEST_CELL = 32_767;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const [TEXT, BOLD] = [1, 2];

// Number format 49 is "Text": also what is typed into the sheet later, such as 1-5, stays as it is.
const STYLES = `<styleSheet xmlns="${MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

const columnName = (at: number): string =>
  (at >= 26 ? columnName(Math.floor(at / 26) - 1) : '') + String.fromCharCode(65 + (at % 26));

function cellXml(text: string, place: string, style: number): string {
  if (text.length > LONGEST_CELL)
    throw new Failure(
      'too-large',
      `Cell ${place} would be longer than a workbook allows. Save it as CSV or DMN.`,
    );
  const code = (mark: string): string =>
    `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  const content = xmlText(text.replace(/_(?=x[\dA-F]{4})/gi, code).replace(NOT_XML, code));
  const inline = element('is', {}, element('t', { 'xml:space': 'preserve' }, content));
  return text ? element('c', { r: place, s: style, t: 'inlineStr' }, inline) : '';
}

function sheetXml({ rows, headings }: SheetToWrite): string {
  const columns = (rows[headings] ?? []).map((_, at) => {
    const width = Math.min(50, 3 + rows.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 8));
    return element('col', { min: at + 1, max: at + 1, width, customWidth: 1, style: TEXT });
  });
  const lines = rows.map((cells, line) => {
    const written = cells.map((text, at) =>
      cellXml(text, `${columnName(at)}${line + 1}`, line === headings || at === 0 ? BOLD : TEXT),
    );
    return element('row', { r: line + 1 }, ...written);
  });
  const pane = element('pane', {
    ySplit: headings + 1,
    topLeftCell: `A${headings + 2}`,
    activePane: 'bottomLeft',
    state: 'frozen',
  });
  return element(
    'worksheet',
    { xmlns: MAIN },
    element('sheetViews', {}, element('sheetView', { workbookViewId: 0 }, pane)),
    element('cols', {}, ...columns),
    element('sheetData', {}, lines.join('')),
  );
}

/** Excel refuses a workbook with a sheet's name that is long, repeated or reserved, or that holds certain signs. */
function sheetNames(sheets: SheetToWrite[]): string[] {
  const taken = new Set(['history']);
  return sheets.map(({ name }) => {
    const plain = name
      .replace(/[[\]:*?/\\\p{Cc}]/gu, ' ')
      .slice(0, 27)
      .replace(NOT_XML, '');
    const base = plain.replace(/^['\s]+|['\s]+$/g, '') || 'Table';
    let free = base;
    for (let count = 2; taken.has(free.toLowerCase()); count++) free = `${base} ${count}`;
    taken.add(free.toLowerCase());
    return free;
  });
}

/** An xlsx workbook in which every cell is text, and so never a formula. */
export function writeWorkbook(sheets: SheetToWrite[]): Uint8Array {
  const inner = [
    ...sheets.map((sheet, at) => ({
      path: `worksheets/sheet${at + 1}.xml`,
      kind: 'worksheet',
      xml: sheetXml(sheet),
    })),
    { path: 'styles.xml', kind: 'styles', xml: STYLES },
  ];
  const links = (targets: { path: string; kind: string }[]): string =>
    element(
      'Relationships',
      { xmlns: `${SCHEMAS}/package/2006/relationships` },
      ...targets.map(({ path, kind }, at) =>
        element('Relationship', { Id: `rId${at + 1}`, Type: `${LINKS}/${kind}`, Target: path }),
      ),
    );
  const listed = sheetNames(sheets).map((name, at) =>
    element('sheet', { name, sheetId: at + 1, 'r:id': `rId${at + 1}` }),
  );
  const parts = {
    '[Content_Types].xml': element(
      'Types',
      { xmlns: `${SCHEMAS}/package/2006/content-types` },
      element('Default', {
        Extension: 'rels',
        ContentType: 'application/vnd.openxmlformats-package.relationships+xml',
      }),
      element('Default', { Extension: 'xml', ContentType: 'application/xml' }),
      ...[{ path: 'workbook.xml', kind: 'sheet.main' }, ...inner].map(({ path, kind }) =>
        element('Override', {
          PartName: `/xl/${path}`,
          ContentType: `application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml`,
        }),
      ),
    ),
    '_rels/.rels': links([{ path: 'xl/workbook.xml', kind: 'officeDocument' }]),
    'xl/workbook.xml': element(
      'workbook',
      { xmlns: MAIN, 'xmlns:r': LINKS },
      element('sheets', {}, ...listed),
    ),
    'xl/_rels/workbook.xml.rels': links(inner),
    ...Object.fromEntries(inner.map(({ path, xml }) => [`xl/${path}`, xml])),
  };
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(XML_HEAD + xml)] as const);
  // A fixed date, so that the same table gives the same file.
  return zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0, 2) });
}
