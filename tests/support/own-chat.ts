/** What a chat would send back to this request: its answer in a code fence, among prose. */
export function chatReply(request, answer) {
  const field = (name) =>
    JSON.parse([...request.matchAll(new RegExp(`"${name}": (".*?"),`, 'g'))].at(-1)?.[1] ?? 'null');
  const given = ['story', 'request', 'reply'].map((name) => [name, field(name)]).filter(([, value]) => value);
  const json = JSON.stringify({ ...Object.fromEntries(given), ...answer }, null, 2);
  return `Certainly! Here is my review.\n\n\`\`\`json\n${json}\n\`\`\`\n\nShall I go on?`;
}
