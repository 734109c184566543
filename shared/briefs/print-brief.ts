import { blocks, fenced, inline, prefixLines } from '../markdown/print';
import { SECTIONS, type Brief, type BriefOption, type Section } from './brief';

export const HOW_TO_ANSWER = 'To answer, tick one option above, or run `amigos brief answer';

// The lines between two boxes also let git merge ticks that were made on different branches.
function printOption({ number, text, consequence, gherkin, ticked }: BriefOption): string {
  const details = blocks(`Consequence: ${inline(consequence)}`, gherkin && fenced(gherkin, 'gherkin'));
  return `- [${ticked ? 'x' : ' '}] **${number}.** ${inline(text)}\n\n${prefixLines(details, '  ')}`;
}

/** The brief without its header, as it is pasted into a chat or a ticket. */
export function printBody(brief: Brief): string {
  const bodies: Record<Section, string> = {
    ...brief.prose,
    options: blocks(...brief.options.map(printOption)),
    question: blocks(inline(brief.question), `${HOW_TO_ANSWER} ${brief.id} --option N\`.`),
  };
  const sections = Object.entries(SECTIONS).map(([key, title]) =>
    blocks(`## ${title}`, bodies[key as Section]),
  );
  return `${blocks(`# ${inline(brief.question)}`, ...sections)}\n`;
}

function printHeader({
  format,
  id,
  story,
  to,
  by,
  at,
  blocking,
  about,
  basis,
  adds,
  draftedBy,
}: Brief): string {
  const lines = [
    `format: ${format}`,
    `id: ${id}`,
    `story: ${story}`,
    `to: ${to}`,
    `by: ${JSON.stringify(by)}`,
    `at: ${at}`,
    `blocking: ${blocking}`,
    about && `about: { kind: ${about.kind}, id: ${JSON.stringify(about.id)} }`,
    basis && `basis: ${basis}`,
    adds && 'adds: true',
    draftedBy && `draftedBy: ${JSON.stringify(draftedBy)}`,
  ];
  return `---\n${lines.filter(Boolean).join('\n')}\n---\n`;
}

export function printBrief(brief: Brief): string {
  return `${printHeader(brief)}\n${printBody(brief)}`;
}
