import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { analyseWithin } from '../../shared/tables/analyse';
import { readTableFile } from './read-table-file';

const read = (content, file = 'fees.csv', options = {}) =>
  readTableFile(typeof content === 'string' ? strToU8(content) : content, file, options);

async function summary(...args) {
  const [{ table }] = await read(...args);
  const { unspecified, problems } = analyseWithin(table);
  return {
    conditions: table.conditions.map(({ name, type }) => `${name}: ${type}`),
    outcomes: table.outcomes.map(({ name }) => name),
    open: unspecified.map(({ when }) => Object.values(when).join(' ')),
    problems: problems.map(({ message }) => message),
  };
}

function workbook(rows) {
  const cell = (text) => `<c t="inlineStr"><is><t>${text.replace('<', '&lt;')}</t></is></c>`;
  const parts = {
    'xl/workbook.xml': '<workbook><sheets><sheet name="Fees" r:id="a"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="a" Target="worksheets/s.xml"/></Relationships>',
    'xl/worksheets/s.xml': `<worksheet><sheetData>${rows.map((cells) => `<row>${cells.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

describe('one table, as people save it', () => {
  const ROWS = 'Weight,Member,Fee\n<2.5,-,4\n>2.5,Yes,6\n>=2.5,No,9';
  test.each([
    ['rules as rows', ROWS],
    ['a row of units', ROWS.replace('\n', '\n[kg],,€\n')],
    ['a row of dashes, which is no rule for every case', ROWS.replace('\n', '\n,,-\n')],
    ['rules as columns', 'Weight,<2.5,>2.5,>=2.5\nMember,-,Yes,No\nFee,4,6,9'],
    ['numbered columns', 'Condition,R1,R2,R3\nWeight,<2.5,>2.5,>=2.5\nMember,,Y,N\nFee,4,6,9'],
    [
      'numbered columns with remarks',
      'Rule,1,2,3,Notes\nWeight,<2.5,>2.5,>=2.5,in kg\nMember,,Y,N,\nFee,4,6,9,',
    ],
    ['a code fence', `\`\`\`csv\n${ROWS}\n\`\`\``],
    [
      'sections',
      ',Rule 1,Rule 2,Rule 3\nConditions,,,\nWeight,<2.5,>2.5,>=2.5\nMember,–,Y,N\nActions,,,\nFee,4,6,9',
    ],
    ['groups beside', ',,1,2,3\nConditions,Weight,<2.5,>2.5,>=2.5\n,Member,–,Y,N\nActions,Fee,4,6,9'],
    ['groups above', 'Input,,Output\n' + ROWS],
    ['groups of one’s own above', 'Order,,Price\n' + ROWS],
    ['a group that was merged in a spreadsheet', 'Order,Order,Price\n' + ROWS],
    ['a heading that spans both lines', 'Order,,Fee\n' + ROWS.replace('Fee', '')],
    [
      'numbered rows with remarks',
      '#,Weight,Member,Fee,Notes\n1,<2.5,-,4,light\n2,>2.5,Yes,6,\n3,>=2.5,No,9,',
    ],
    [
      'a title, empty rows and a footer',
      `Postage,,\n\n${ROWS.replace('\n>', '\n,,\n>')}\n\nSource: price list`,
    ],
    [
      'semicolons and decimal commas',
      '\ufeffPostage\r\nWeight;Member;Fee\r\n<2,5;-;4\r\n>2,5;ja;6\r\n≥ 2,5;nein;9',
    ],
    ['UTF-16 with tabs', Buffer.from(`\ufeff${ROWS.replaceAll(',', '\t')}`, 'utf16le')],
    ['Windows-1252', Buffer.from(ROWS.replace('-', '\x96'), 'latin1')],
    ['the outcome first', '→ Fee,When Weight,When Member\n4,<2.5,-\n6,>2.5,Yes\n9,>=2.5,No'],
    [
      'Markdown',
      'Text\n\nWeight | Member | **Fee**\n:--|--|--:\n`<2.5` | – | 4\n&gt;2.5 | Yes | 6\n\\>=2.5 | No | 9\n\nMore',
    ],
    ['Jira markup', '||Weight||Member||Fee||\n|<2.5|-|4|\n|>2.5|Yes|6|\n|>=2.5|No|9|'],
    ['a workbook', workbook(ROWS.split('\n').map((line) => line.split(',')))],
  ])('%s', async (_, content) => {
    expect(await summary(content)).toEqual({
      conditions: ['Weight: decimal', 'Member: boolean'],
      outcomes: ['Fee'],
      open: ['2.5 true'],
      problems: [],
    });
  });
});

test.each([
  ['whole numbers leave nothing between them', 'Age,Fare\n0-17,a\n18-65,b\n66+,c', ['<0']],
  ['amounts do', 'Total,Fare\n<=17,a\n>=18,b', ['(17..18)']],
  ['a heading can say so', 'Total (integer: 0..99),Fare\n<=17,a\n>18,b', ['18']],
  ['a heading can list the values', 'Tier (gold/silver/bronze),Fare\ngold,a\nsilver,b', ['"bronze"']],
  ['one value implies others', 'Tier,Member,Fare\ngold,Y,a\n-,N,b', ['not("gold") true']],
  [
    'an empty or unspecified outcome decides nothing',
    'Tier,Fare\ngold,a\nsilver,\nbronze,Not specified',
    ['"silver"', '"bronze"'],
  ],
  [
    'otherwise takes what is left',
    'Tier,Member,Fare\ngold,Y,a\ngold,otherwise,b\nsilver,Y,c',
    ['"silver" false'],
  ],
  ['impossible closes a column', 'Member,Fare\nY,a\nN,Impossible: all are members', []],
  ['thousands', 'Total;Fare\n< 1.000,50;a\n> 2.000;b', ['[1000.5..2000]']],
  [
    'one date shows the order of the others',
    'Day,Fare\n< 03/02/2024,a\n> 03/02/2024,b\n15/03/2024,b',
    ['date("2024-02-03")'],
  ],
  ['full-width digits', 'Age,Fare\n<１８,a\n>18,b', ['18']],
  ['codes are names', 'Status,Action\n4xx,stop\n5xx,retry', []],
  [
    'words on their side',
    'Tier,gold,gold,silver\nZone,home,abroad,home\nFare,low,high,low',
    ['"silver" "abroad"'],
  ],
  [
    'a table as high as it is wide',
    'Failure,Idempotent,Retry\ntransient,yes,yes\npermanent,-,no',
    ['"transient" false'],
  ],
  ['a heading that starts with a digit', 'Role,2FA,Result\nadmin,yes,in\nguest,-,in', ['"admin" false']],
  ['two ways at once', 'Tier \\ Zone,home,abroad\ngold,1,2\nsilver,3,', ['"silver" "abroad"']],
])('%s', async (_, text, open) => {
  expect(await summary(text)).toMatchObject({ open, problems: [] });
});

test.each([
  ['Weight,Member,Fee\nkg,yes/no,EUR', ['Weight (kg): decimal', 'Member: boolean']],
  ['Weight,Member,Fee\nnumber,boolean,number', ['Weight: decimal', 'Member: boolean']],
  ['Parcel,Buyer,Price\nWeight,Member,Fee', ['Parcel (Weight): decimal', 'Buyer (Member): boolean']],
])('two lines of headings are read as one: %j', async (headings, conditions) => {
  const text = `${headings}\n<2.5,-,4\n>2.5,Yes,6\n>=2.5,No,9`;
  expect(await summary(text)).toMatchObject({ conditions, open: ['2.5 true'], problems: [] });
  expect((await read(text))[0].notes).toEqual(['Line 2 was taken for a second line of headings.']);
});

test.each([
  ['a word among numbers', 'Age,Tier,Fare\nunknown,gold,a\n<18,gold,b\n>=18,silver,c', 1],
  ['a word beside a value', 'Age,Member,Fare\nunknown,Y,a\n<18,Y,b\n>=18,N,c', 1],
  [
    'dates in FEEL',
    'From,To,Fare\ndate("2024-01-01"),date("2024-01-02"),a\n<2024-01-01,-,b\n>2024-01-01,2024-01-02,c',
    0,
  ],
  ['a third answer', 'Member,Adult,Fare\nmaybe,maybe,a\nY,Y,b\nN,N,c', 0],
])('a first rule stays a rule: %s', async (_, text, problems) => {
  expect((await read(text))[0].table.rules).toHaveLength(3);
  expect((await summary(text)).problems).toHaveLength(problems);
});

test('outcomes are found by their name, or can be named', async () => {
  const text = 'Member,Action,Log\nY,allow,no\nN,deny,yes';
  expect((await summary(text)).outcomes).toEqual(['Action', 'Log']);
  expect((await summary(text, 'a.csv', { outcomes: ['log'] })).outcomes).toEqual(['Log']);
  expect((await summary('Role,Action,Allowed\nadmin,edit,Y\nguest,view,N')).outcomes).toEqual(['Allowed']);
});

test.each([
  ['Total;Fare\n<500;a\n>1.500;b', 'fees.csv', /“1.500” could mean 1500 or 1.5/, 3],
  ['Tier,Fare\ngold,a\nsilver,bronze,b', 'fees.csv', /has no heading/, 3],
  ['Tier,Fare', 'fees.csv', /No decision table/, undefined],
  ['# Title\n\nJust, prose.\nAnd, more.', 'fees.md', /No decision table/, undefined],
  ['<definitions>\n<decision>', 'fees.dmn', /not valid XML/, 2],
])('refuses %j', async (text, file, message, line) => {
  const failure = await read(text, file).catch((error) => error);
  expect(failure.message).toMatch(message);
  expect(failure.place).toEqual({ file, line });
});

describe('DMN', () => {
  const model = (type, cells, extra = '') => `<?xml version="1.0"?>
<d:definitions xmlns:d="http://www.omg.org/spec/DMN/20151101/dmn.xsd">${extra}
<d:decision name="Fare"><d:decisionTable><d:input><d:inputExpression ${type}><d:text>Rider.age</d:text></d:inputExpression></d:input><d:output/>
${cells.map((cell) => `<d:rule><d:inputEntry><d:text><![CDATA[${cell}]]></d:text></d:inputEntry><d:outputEntry><d:text>1</d:text></d:outputEntry></d:rule>`).join('\n')}
</d:decisionTable></d:decision></d:definitions>`;
  const RIDER = `<d:itemDefinition name="tAge"><d:typeRef>feel:number</d:typeRef><d:allowedValues><d:text>[0..120], null</d:text></d:allowedValues></d:itemDefinition>
<d:itemDefinition name="tRider"><d:itemComponent name="age"><d:typeRef>tns:tAge</d:typeRef></d:itemComponent></d:itemDefinition>
<d:inputData><d:variable name="Rider" typeRef="tns:tRider"/></d:inputData>`;

  test.each([
    ['typeRef="feel:number"', ['<1', '1,5', '? > 5 and ? <= 9', '>9'], '', ['(1..5)']],
    ['typeRef="integer"', ['<=17', '>=18'], '', []],
    ['typeRef="string"', ['"a"', '"b"'], '', ['not("a","b")']],
    ['typeRef="date"', ['< @"2025-01-01"', '> date("2025-01-01")'], '', ['date("2025-01-01")']],
    ['', ['!= 3'], '', ['3']],
    ['', ['>=18'], RIDER, ['[0..18)']],
  ])('%s %j', async (type, cells, extra, open) => {
    expect(await summary(model(type, cells, extra), 'a.dmn')).toMatchObject({ open, problems: [] });
  });

  test.each([
    ['number', '18-65'],
    ['number', '> Limit'],
    ['string', 'gold'],
    ['string', 'starts with(?, "a")'],
    ['dateTime', '< date and time("2025-01-01T10:00:00")'],
  ])('does not guess at the %s cell %s', async (type, cell) => {
    const { open, problems } = await summary(model(`typeRef="${type}"`, [cell]), 'a.dmn');
    expect([open, problems]).toEqual([[], [`Rule 1, Rider.age: “${cell}” is FEEL that cannot be analysed.`]]);
  });
});

test.each([
  [
    'Trip,,,Money\nClass,Stops,Return,Fare\nfirst,<2,Yes,9.50\nfirst,<2,No,7.25\nsecond,>=2,-,4.00',
    3,
    ['Fare'],
  ],
  ['Trip,,Money\nClass,Day,Fare\nfirst,weekday,high\nsecond,weekend,low', 2, ['Fare']],
  ['Trip,Trip,Money,Money\nClass,Return,Fare,Deposit\nfirst,Yes,9,2\nfirst,No,7,1', 2, ['Fare', 'Deposit']],
  ['Trip,,,,Money\nClass,Stops,Return,Pet,Fare\nfirst,<2,Yes,No,9\nfirst,>=2,No,No,7', 4, ['Fare']],
])('groups over the headings are no rule and no title: %j', async (text, conditions, outcomes) => {
  const [{ table }] = await read(text);
  expect([table.name, table.conditions.length, table.conditions[0].name]).toEqual([
    'fees',
    conditions,
    'Class',
  ]);
  expect(await summary(text)).toMatchObject({ outcomes, problems: [] });
});

test.each([
  [
    'Plan,Rebate,State\nbasic,5%,open\nplus,10%,open\ntrial,0%,shut',
    ['Rebate', 'State'],
    /“Rebate” was taken for an outcome/,
  ],
  ['Plan,Queue,State\nbasic,slow,open\nplus,fast,open\ntrial,none,shut', ['State'], /“Queue”.*--outcome/],
  ['Plan,Rebate,State\nbasic,5%,open\nbasic,10%,shut\ntrial,0%,shut', ['State'], /^$/],
  ['Plan,Spend,State\nbasic,<£5,open\nplus,£10,open\ntrial,-,shut', ['State'], /^$/],
])('a field that the rules do not need may be an outcome: %j', async (text, outcomes, note) => {
  expect((await summary(text)).outcomes).toEqual(outcomes);
  expect((await read(text))[0].notes.join()).toMatch(note);
});
