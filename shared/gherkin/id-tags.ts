import { withUnixLineEndings } from '../text/decode-text';

// An id holds a letter, so a team's own @story-1234 stays an ordinary tag.
const STORY_TAG = /^@story-(?=\d*[a-z])([a-z0-9]{3,32})$/;
const SCENARIO_TAG = /^@scn-(?=\d*[a-z])([a-z0-9]{3,32})$/;

export function storyTag(id: string): string {
  return `@story-${id}`;
}

export function scenarioTag(id: string): string {
  return `@scn-${id}`;
}

export function storyIdsIn(tags: string[]): string[] {
  return tags.flatMap((tag) => STORY_TAG.exec(tag)?.[1] ?? []);
}

export function scenarioIdsIn(tags: string[]): string[] {
  return tags.flatMap((tag) => SCENARIO_TAG.exec(tag)?.[1] ?? []);
}

/** A person may name a scenario by its id or by its tag. */
export function scenarioIdFrom(reference: string): string {
  return reference.replace(/^@?scn-/, '');
}

export function isIdTag(tag: string): boolean {
  return STORY_TAG.test(tag) || SCENARIO_TAG.test(tag);
}

/** Every id tag that a text mentions, also in a comment or in a file that does not parse. */
export function idTagsIn(text: string): string[] {
  return text.match(/@(?:story|scn)-[a-z0-9]+(?![^\s@`])/g) ?? [];
}

/** Text pasted from an exported file brings id tags, which are not its own. */
export function withoutIdTags(gherkin: string): string {
  const [, head = '', rest = ''] =
    /^((?:[ \t]*(?:[@#].*)?\n)*)([^]*)$/.exec(withUnixLineEndings(gherkin)) ?? [];
  const own = head.replace(/@(?:scn|story)-(?=\d*[a-z])[a-z0-9]{8}(?![^\s@]) */g, '');
  return `${own.replace(/^\s*\n/gm, '')}${rest}`.trimEnd();
}
