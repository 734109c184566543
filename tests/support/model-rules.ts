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

/** `paused` holds the texts of the turns that the server paused, which alone may be sent back last. */
export function anthropicRejection(body, paused) {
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
  return format && anthropicSchemaFault(format.schema);
}

export function openAiRejection(body) {
  const { schema, name, strict } = body.response_format?.json_schema ?? {};
  if (!body.model || !body.messages?.length) return 'model and messages are required';
  if (body.stream_options && !body.stream) return 'stream_options needs stream';
  if (!schema || !strict) return undefined;
  if (!/^[\w-]{1,64}$/.test(name) || schema.type !== 'object') return 'the schema must be a named object';
  if (subschemas(schema).some(isOpen)) return 'additionalProperties must be false';
  if (subschemas(schema).flatMap(optionalIn).length > 0) return 'every property must be required';
}
