import { createHash } from 'node:crypto';

// The requests that the two APIs are documented to reject. Each function returns the reason, or nothing.

const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'];
const UNSUPPORTED = [
  ...['oneOf', 'not', 'minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minLength', 'maxLength', 'maxItems'],
];

function subschemas(schema) {
  const children = [
    ...Object.values(schema.properties ?? {}),
    ...Object.values(schema.$defs ?? {}),
    ...(schema.anyOf ?? []),
    ...(schema.allOf ?? []),
    ...(schema.items ? [schema.items] : []),
  ];
  return [schema, ...children.flatMap(subschemas)];
}

const optionalIn = (node) =>
  Object.keys(node.properties ?? {}).filter((key) => !node.required?.includes(key));
const isOpen = (node) => node.type === 'object' && node.additionalProperties !== false;

function recurses(root, node = root, trail = []) {
  return subschemas({ ...node, $defs: undefined }).some(
    ({ $ref }) =>
      $ref &&
      ($ref === '#' ||
        trail.includes($ref) ||
        recurses(root, root.$defs[$ref.split('/').pop()], [...trail, $ref])),
  );
}

function anthropicSchemaFault(schema) {
  const nodes = subschemas(schema);
  const keyword = UNSUPPORTED.find((name) => nodes.some((node) => name in node));
  if (keyword) return `${keyword} is not supported`;
  if (nodes.some(isOpen)) return 'additionalProperties must be false';
  if (nodes.some((node) => node.minItems > 1)) return 'minItems above 1 is not supported';
  if (nodes.some((node) => node.$ref && !node.$ref.startsWith('#')))
    return 'external references are not supported';
  if (recurses(schema)) return 'recursive schemas are not supported';
  if (nodes.flatMap(optionalIn).length > 24) return 'too many optional properties';
  if (nodes.filter((node) => node.anyOf || Array.isArray(node.type)).length > 16) return 'too many unions';
}

const blocksOf = (message, type) => [message?.content].flat().filter((block) => block?.type === type);
const uncached = (value) =>
  JSON.stringify(value, (key, field) => (key === 'cache_control' ? undefined : field));

/** What a thinking block's signature vouches for: all that came before it. */
export const signatureOf = ({ system, tools }, earlier) =>
  createHash('sha256')
    .update(uncached([system, tools, earlier]))
    .digest('hex');

function anthropicToolFault(body) {
  for (const [at, message] of body.messages.entries()) {
    const calls = blocksOf(message, 'tool_use').map(({ id }) => id);
    if (calls.length === 0) continue;
    const results = [body.messages[at + 1]?.content].flat().slice(0, calls.length);
    if (!body.tools) return 'tools must be defined when tool_use blocks are sent';
    if (calls.some((id) => !results.some((block) => block?.tool_use_id === id)))
      return 'tool_use ids were found without tool_result blocks immediately after';
    if (blocksOf(message, 'thinking')[0]?.signature !== signatureOf(body, body.messages.slice(0, at)))
      return 'earlier turns cannot be modified';
  }
}

/** `paused` holds the texts of the turns that the server paused, which alone may be sent back last. */
export function anthropicRejection(body, { paused }) {
  const blocks = [body.system ?? [], ...(body.messages ?? []).map(({ content }) => content)].flat();
  const sampling = ['temperature', 'top_p', 'top_k'].find((name) => name in body);
  const { format, effort } = body.output_config ?? {};
  const last = body.messages?.at(-1);
  if (!body.model || !(body.max_tokens > 0) || !last) return 'model, max_tokens and messages are required';
  if (sampling) return `${sampling}: extra inputs are not permitted`;
  if (last.role === 'assistant' && !paused.has(last.content.at(-1)?.text)) return 'prefill is not supported';
  if (['any', 'tool'].includes(body.tool_choice?.type)) return 'forced tool_choice is not supported';
  if (body.thinking?.type === 'disabled' || body.thinking?.budget_tokens) return 'thinking cannot be set';
  if (blocks.some((block) => block.type === 'text' && !block.text.trim()))
    return 'text blocks must not be empty';
  if (blocks.filter((block) => block.cache_control).length > 4) return 'at most 4 cache_control blocks';
  if (effort && (!EFFORTS.includes(effort) || body.model.includes('haiku-4')))
    return 'this model does not support that effort';
  if (body.max_tokens > 64_000 && body.model.includes('haiku-4'))
    return `max_tokens: ${body.max_tokens} > 64000, which is the maximum allowed number of output tokens`;
  return anthropicToolFault(body) ?? (format && anthropicSchemaFault(format.schema));
}

const hasPictures = (body) => body.messages.some((message) => blocksOf(message, 'image_url').length > 0);

/** What each service refuses besides. */
const SERVICES = {
  azure(body, schema) {
    if ('max_tokens' in body)
      return "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
    const bound = ['maxLength', 'maxItems'].find((name) => subschemas(schema).some((node) => name in node));
    return bound && `Invalid schema for response_format 'answer': '${bound}' is not permitted.`;
  },
  gemini(body, schema) {
    if (body.tools && body.response_format)
      return "Function calling with a response mime type: 'application/json' is unsupported";
    const bounded = (node) => subschemas(node).filter((inner) => 'maxItems' in inner);
    return (
      bounded(schema).some((node) => bounded(node.items).length > 0) &&
      'Request contains an invalid argument.'
    );
  },
  /** A text-only model in Ollama. */
  plain(body) {
    if (hasPictures(body)) return 'this model does not support image input';
    return body.tools && `${body.model} does not support tools`;
  },
  /** vLLM, with a context of 8,192 tokens. */
  small: (body) =>
    body.max_tokens > 6000 &&
    `'max_tokens' or 'max_completion_tokens' is too large: ${body.max_tokens}. This model's maximum context length is 8192 tokens`,
};

export function openAiRejection(body, { service }) {
  const { schema, name, strict } = body.response_format?.json_schema ?? {};
  if (!body.model || !body.messages?.length) return 'model and messages are required';
  if (body.stream_options && !body.stream) return 'stream_options needs stream';
  const calls = body.messages.flatMap((message) => message.tool_calls ?? []);
  if (calls.some(({ id }) => !body.messages.some((message) => message.tool_call_id === id)))
    return "An assistant message with 'tool_calls' must be followed by tool messages";
  if (service === 'gemini' && calls.some((call) => !call.extra_content))
    return 'Function call is missing a thought_signature';
  const refusal = SERVICES[service]?.(body, schema ?? {});
  if (refusal) return refusal;
  if (!schema || !strict) return undefined;
  if (!/^[\w-]{1,64}$/.test(name) || schema.type !== 'object') return 'the schema must be a named object';
  if (subschemas(schema).some(isOpen)) return 'additionalProperties must be false';
  if (subschemas(schema).flatMap(optionalIn).length > 0) return 'every property must be required';
}
