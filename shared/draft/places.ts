import type { Keywords } from '../gherkin/keywords';
import type { Passage } from './passages';
import { namesAcceptance, requirementNamed, sectionNamed, type Section } from '../import/sections';

/** Where a passage stands in the draft, which decides what its words are for. It goes by layout alone. */
export interface Place {
  section?: Section;
  /** The heading or label that opened its section, in the draft's words. None where the label is on the passage's line. */
  heading?: string;
  /** The headings, lead-ins and list items that it stands under, outermost first. A section's name is none of them. */
  under: Passage[];
  /** Its list comes after a paragraph, which may or may not be about it. */
  followsProse: boolean;
  /** Its words, less a label such as “Out of scope:”. Empty where it only names what follows. */
  text: string;
}

interface OpenSection {
  section: Section;
  /** Of its heading. A section that a label opened has none, and ends with its list or paragraph. */
  level?: number;
  opener: Passage;
  filled: boolean;
}

const NUMBERED_TITLE = /^\[?(?:[A-Z]+-?|(?:User )?Story )\d.*[^.]$/;

const leadsIn = ({ text }: Passage): boolean => /[:：]$/.test(text);

class Placer {
  private open?: OpenSection;
  /** A section that asks for nothing, whatever the headings and labels within it are called. */
  private aside?: OpenSection;
  private hadCriteria = false;
  private title?: Passage;
  /** The level of the first heading over the builder's part. What follows it is the builder's too. */
  private workLevel?: number;
  /** A label in front of a sentence holds for that line alone. */
  private ofLine?: Section;
  private headings: Passage[] = [];
  private lead?: Passage;
  private parents: Passage[] = [];
  private followsProse = false;

  constructor(
    private readonly keywords: Keywords,
    private readonly inClause: Set<Passage>,
    private readonly inScenario: Set<Passage>,
  ) {}

  private here(text: string): Place {
    const under = [...this.headings, ...(this.lead ? [this.lead] : []), ...this.parents];
    const section = this.aside?.section ?? this.ofLine ?? this.open?.section;
    const open = this.aside ?? (this.ofLine ? undefined : this.open);
    const heading = open?.opener.text.replace(/\s*[:：]$/, '');
    return { section, heading, under, followsProse: this.followsProse, text };
  }

  private endList(): void {
    this.lead = undefined;
    this.parents = [];
    this.followsProse = false;
  }

  private heading(passage: Passage, section: Section | undefined, isTitle: boolean): Place {
    const level = passage.level ?? 0;
    this.endList();
    this.headings = this.headings.filter((outer) => (outer.level ?? 0) < level);
    if (section) this.open = { section, level, opener: passage, filled: false };
    else if ((this.open?.level ?? Infinity) >= level)
      this.open =
        level === this.workLevel ? { section: 'notes', level, opener: passage, filled: false } : undefined;
    if ((this.aside?.level ?? 0) >= level) this.aside = undefined;
    const isAside = section ? section === 'work' || section === 'unwanted' : level === this.workLevel;
    if (isAside) this.aside ??= this.open;
    if (isTitle) this.title = passage;
    if (section === 'work' && this.hadCriteria) this.workLevel ??= level;
    // “Acceptance criteria” says what follows, whatever story it is part of.
    if (section === 'criteria' || section === 'requirement') this.headings = [];
    const place = this.here('');
    if (!section && !isTitle && !this.inScenario.has(passage)) this.headings.push(passage);
    return place;
  }

  private item(passage: Passage, text: string): Place {
    if (passage.after !== 'sentence')
      this.parents = this.parents.filter(({ indent }) => indent < passage.indent);
    const own = passage.after === 'sentence' && this.parents.pop();
    const place = this.here(text);
    this.parents.push(own && !leadsIn(passage) ? own : passage);
    return place;
  }

  private plain(passage: Passage, text: string, next: Passage | undefined): Place {
    // Lines without bullets straight below a lead-in are its list too.
    const isListed = passage.after !== 'blank' && this.lead && leadsIn(this.lead) && !leadsIn(passage);
    const lead = isListed && this.parents.length === 0 ? this.lead : undefined;
    this.endList();
    this.lead = lead;
    const place = this.here(text);
    const isStep = this.keywords.step(text) ?? this.keywords.block(passage.text);
    if (lead || this.ofLine || (isStep && this.inScenario.has(passage))) return place;
    const adjoins = next?.kind === 'item' && (next.after === 'line' || !/[.!?。]$/.test(text));
    if (leadsIn(passage) || adjoins) this.lead = passage;
    else this.followsProse = true;
    return place;
  }

  private named(passage: Passage): ReturnType<typeof sectionNamed> {
    const { opener, section, level } = this.open ?? {};
    const isTask = section === 'work' && level === undefined && passage.kind === 'item';
    // An entry in a list of tasks is a task, whatever it is called.
    if (
      isTask &&
      (opener?.kind !== 'item' || opener.indent < passage.indent) &&
      !namesAcceptance(passage.text)
    )
      return undefined;
    const named = sectionNamed(passage.text);
    // Other labels, such as “Files:”, may be a scenario's name.
    if (this.inScenario.has(passage))
      return named?.section === 'work' && /^[^:]*(?:note|task)/i.test(passage.text) ? named : undefined;
    const block = this.keywords.block(passage.text);
    return block?.kind === 'rule' ? { section: 'criteria', rest: block.rest } : named;
  }

  private isSubheadingOfWork({ level = 0 }: Passage): boolean {
    const { aside, title } = this;
    return aside?.section === 'work' && aside.opener !== title && (aside.level ?? 0) < level;
  }

  place(passage: Passage, next: Passage | undefined, isFirst: boolean): Place {
    if (passage.after !== 'sentence') this.ofLine = undefined;
    const startsAnew = passage.kind === 'plain' && (passage.after === 'blank' || leadsIn(passage));
    // The builder's notes under a bold line run on, as they would under a heading.
    const runsOn = this.open?.section === 'work' && this.open.opener.bold && !passage.bold;
    if (startsAnew && this.open?.filled && this.open.level === undefined && !runsOn) this.open = undefined;
    if (this.inClause.has(passage)) {
      this.endList();
      this.headings = [];
      if (this.open === this.aside) this.open = undefined;
      this.aside = undefined;
      return this.here('');
    }
    if (passage.kind === 'code' || passage.kind === 'row') return this.here(passage.text);

    // “US-4: Renew a loan” above the value clause is the story's name.
    const isName = isFirst && this.inClause.size > 0 && NUMBERED_TITLE.test(passage.text);
    if (isName && passage.kind !== 'heading') return this.here('');

    const named = this.named(passage);
    // The story's own criteria count wherever they stand. A second set in the builder's part is about the work.
    if (named && namesAcceptance(passage.text) && !this.hadCriteria && !this.isSubheadingOfWork(passage)) {
      this.hadCriteria = true;
      this.aside = undefined;
    }
    if (passage.kind === 'heading' && requirementNamed(passage.text))
      return this.heading(passage, 'requirement', isFirst);
    if (passage.kind === 'heading' && (!named?.rest || named.section === 'work'))
      return this.heading(passage, named?.section, isFirst);
    if (named && !named.rest && (passage.kind !== 'item' || leadsIn(passage))) {
      this.endList();
      this.open = { section: named.section, opener: passage, filled: false };
      return this.here('');
    }
    // Among criteria, “Files: at most 5 MB” is one of them.
    const isCriterion =
      named?.section === 'work' && passage.kind === 'item' && this.open?.section === 'criteria';
    if (named?.rest && !isCriterion) this.ofLine = named.section;
    if (this.open) this.open.filled = true;
    const text = (!isCriterion && named?.rest) || passage.text;
    return passage.kind === 'item' ? this.item(passage, text) : this.plain(passage, text, next);
  }
}

export function placesOf(
  passages: Passage[],
  keywords: Keywords,
  inClause: Set<Passage>,
  inScenario: Set<Passage>,
): Map<Passage, Place> {
  const placer = new Placer(keywords, inClause, inScenario);
  return new Map(passages.map((passage, at) => [passage, placer.place(passage, passages[at + 1], at === 0)]));
}

/** Such as “Later: Instructors can”. Empty where nothing introduces it. */
export function introductionOf(under: Passage[]): string {
  return under.map(({ text }) => text.replace(/\s*[.:：]$/, '')).join(': ');
}
