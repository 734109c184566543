import { STORY_PART, type SentRequest } from '../../shared/story/models';
import type { Asking, Client, Model } from './client';
import { describePicture } from './pictures';

/** A request as a person can read it. */
export function sentRequest(client: Client, model: Model, asking: Asking): SentRequest {
  const { system, context, prompt, pictures = [], tools = [], rounds, reminder } = asking;
  const named = pictures.map((picture) => ({ ...picture, base64: `[the bytes of ${picture.file}]` }));
  const request = client.request(model, { ...asking, pictures: named });
  const parts = [
    { title: 'Instructions', text: system },
    ...request.parts,
    { title: 'Tools', text: tools.map(({ name, description }) => `${name}: ${description}`).join('\n') },
    { title: 'From the repository', text: context ?? '' },
    { title: 'Pictures', text: pictures.map(describePicture).join('\n') },
    { title: STORY_PART, text: prompt },
    ...rounds
      .flatMap(({ results }) => results)
      .map(({ call, text }) => ({ title: `Looked up: ${call.name} ${call.input}`, text })),
    { title: 'Reminder', text: reminder ?? '' },
  ];
  return { ...request, parts: parts.filter(({ text }) => text) };
}
