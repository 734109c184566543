import type { Asking, Model } from './client';
import { faultOf, objectionIn, quoted } from './faults';
import { hasBounds } from './json-schema';

// Servers do not say beforehand what they or their models cannot take. Each step here can be taken only so often.

const LEAST_LIMIT = 4000;

function dropPictures(asking: Asking): string {
  const files = (asking.pictures ?? []).map(({ file }) => file);
  asking.pictures = [];
  asking.prompt += `\n\nYou could not be shown the pictures ${JSON.stringify(files)}. Do not guess what they show.`;
  asking.rounds = [];
  return files.join(', ');
}

function dropTools(asking: Asking): void {
  Object.assign(asking, { tools: [], rounds: [], reminder: undefined });
  asking.prompt += '\n\nYou have no tools after all. Say nothing of what you would have looked up.';
}

/** Takes out of the request what the server objected to. False when there is nothing to take out. */
export function giveWay(error: unknown, model: Model, asking: Asking, notes: string[]): boolean {
  const objection = objectionIn(error);
  if (!objection) return false;
  const { status, words } = objection;
  const said = quoted(words, model.connection);
  const isCompatible = model.provider === 'openai-compatible';

  if (isCompatible && /use .?max_completion_tokens/i.test(words) && !asking.without.has('max_tokens')) {
    asking.without.add('max_tokens');
  } else if (/max_\w*tokens|in the completion/.test(words) && model.maxTokens > LEAST_LIMIT) {
    model.maxTokens = Math.max(LEAST_LIMIT, Math.floor(model.maxTokens / 2));
  } else if (asking.pictures?.length && (status === 413 || /image|vision|multi-?modal/i.test(words))) {
    notes.push(
      `${model.model} could not see ${dropPictures(asking)}, and answered without. The server said: ${said}`,
    );
  } else if (asking.tools?.length && asking.rounds.length === 0 && /\btool|function.call/i.test(words)) {
    dropTools(asking);
    notes.push(`${model.model} cannot use tools, so it read no code. The server said: ${said}`);
  } else if (
    // Gemini does not say which argument it finds invalid.
    isCompatible &&
    !asking.without.has('bounds') &&
    faultOf(error, model.connection).code === 'model-rejected' &&
    hasBounds(asking.schema)
  ) {
    asking.without.add('bounds');
  } else return false;
  return true;
}

/** Leaves out the next part that a question can do without. False when only the story is left. */
export function shorten({ model }: Model, asking: Asking, notes: string[]): boolean {
  const tooLong = `The request was too long for ${model}, so it answered without`;
  if (asking.rounds.length > 0) {
    dropTools(asking);
    notes.push(`${tooLong} the code that it had looked up.`);
  } else if (asking.context) {
    asking.context = undefined;
    notes.push(`${tooLong} what the repository adds to the story.`);
  } else if (asking.pictures?.length) notes.push(`${tooLong} ${dropPictures(asking)}.`);
  else return false;
  return true;
}
