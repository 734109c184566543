import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readSheets } from './read-sheets';

const read = async (content) =>
  (await readSheets(typeof content === 'string' ? strToU8(content) : content, 'file')).flatMap(({ rows }) =>
    rows.map(({ line, cells }) => [line, ...cells]),
  );

function workbook(sheet, parts = {}) {
  const all = {
    'xl/workbook.xml':
      '<workbook><sheets><sheet name="Old" state="hidden" r:id="a"/><sheet name="Fees" r:id="a"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="a" Target="/xl/worksheets/sheet1.xml"/></Relationships>',
    'xl/worksheets/sheet1.xml': `<worksheet>${sheet}</worksheet>`,
    ...parts,
  };
  return zipSync(Object.fromEntries(Object.entries(all).map(([name, xml]) => [name, strToU8(xml)])));
}

describe('delimited text', () => {
  it.each([
    ['commas', 'a,b\n1,2', '1|a|b 2|1|2'],
    ['semicolons with decimal commas', 'a;b\r\n1,5;2,5\r\n3,5;4,5\r\n', '1|a|b 2|1,5|2,5 3|3,5|4,5'],
    ['tabs, CR and an empty first cell', 'a\tb\r\t2', '1|a|b 2||2'],
    ['a sep= line and a BOM', '\ufeffsep=;\na,x;b\n1,y;2', '2|a,x|b 3|1,y|2'],
    ['a title and empty rows', 'Fees\n\na;b\n;\n1;2', '1|Fees 3|a|b 5|1|2'],
    ['a cell of several lines', 'a,b\n"x;\r\ny;",2\n3,4', '1|a|b 2|x;\ny;|2 4|3|4'],
    ['a space before a quoted cell', 'a, b\n1, "2,3"', '1|a|b 2|1|2,3'],
    ['quotes that nobody escaped', 'a;b\n"x","y";5" nail', '1|a|b 2|"x","y"|5" nail'],
  ])('reads %s', async (_, text, expected) => {
    expect((await read(text)).map((row) => row.join('|')).join(' ')).toBe(expected);
  });

  it('reads Windows encodings', async () => {
    expect(await read(Uint8Array.from([0x80, 0x3b, 0x96]))).toEqual([[1, '€', '–']]);
    expect(await read(Buffer.from('\ufeffé\tb', 'utf16le'))).toEqual([[1, 'é', 'b']]);
  });

  it('names the row of an open quotation mark', async () => {
    await expect(read('a,b\n1,2\n"3,4\n5,6')).rejects.toMatchObject({ place: { line: 3 } });
  });
});

describe('a workbook', () => {
  it('gives what the spreadsheet shows', async () => {
    const bytes = workbook(
      `<sheetData>
        <row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="b"><v>1</v></c><c r="D2" s="1"><v>45352</v></c></row>
        <row r="3"><c r="C3" s="2"><v>0.07</v></c><c><f>1/10</f><v>0.10000000000000001</v></c></row>
        <row><c t="inlineStr"><is><t>a_x000D_&#10;b</t></is></c></row>
      </sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>`,
      {
        'xl/sharedStrings.xml': '<sst><si><r><t>Go</t></r><r><t>ld</t></r><rPh><t>x</t></rPh></si></sst>',
        'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy"/></numFmts>
          <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>`,
      },
    );
    expect(await read(bytes)).toEqual([
      [2, '', 'Gold', 'TRUE', '2024-03-01'],
      [3, '', 'Gold', '7%', '0.1'],
      [4, 'a\nb'],
    ]);
  });

  it.each([
    ['cut short', () => workbook('').subarray(0, 90), /damaged/],
    ['of the old format', () => Uint8Array.from([0xd0, 0xcf, 0x11, 0xe0]), /\.xls/],
    ['that is another kind of zip', () => zipSync({ 'content.xml': strToU8('<a/>') }), /not an xlsx/],
    [
      'that unpacks to too much',
      () => zipSync({ 'xl/a.xml': new Uint8Array(61 * 2 ** 20) }, { level: 1 }),
      /60 MB/,
    ],
    [
      'with a vast merged range',
      () =>
        workbook(
          '<sheetData><row><c><v>1</v></c></row><row r="9999"/></sheetData><mergeCells><mergeCell ref="A1:XFD9999"/></mergeCells>',
        ),
      /cells/,
    ],
  ])('is refused when %s', async (_, bytes, message) => {
    await expect(read(bytes())).rejects.toThrow(message);
  });
});
