import Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { effortSchema } from '../../shared/story/models';
import {
  withoutVariable,
  type Client,
  type Connection,
  type Model,
  type Question,
  type Reply,
} from './client';
import { refusingPages } from './faults';

const MAX_PAUSES = 2;

const STOPS: Partial<Record<Anthropic.StopReason, Reply['stop']>> = {
  end_turn: 'done',
  max_tokens: 'truncated',
  model_context_window_exceeded: 'context-full',
  refusal: 'refused',
};

// Every option that the SDK would otherwise take from the environment or a profile on disk is set.
function connect(connection: Connection): Anthropic {
  const options = {
    apiKey: connection.key,
    authToken: null,
    webhookKey: null,
    baseURL: connection.url,
    fetch: refusingPages(connection),
    timeout: connection.timeoutMs,
    streamIdleTimeout: connection.timeoutMs,
    // The SDK would sit through any retry-after, however long.
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
  } as const;
  return withoutVariable('ANTHROPIC_CUSTOM_HEADERS', () => new Anthropic(options));
}

function bodyOf(model: Model, question: Question): Anthropic.MessageCreateParamsStreaming {
  const cached = (text: string): Anthropic.TextBlockParam => ({
    type: 'text',
    text,
    cache_control: { type: 'ephemeral' },
  });
  // The helper's own parser ignores the stop reason, so only the schema is taken from it.
  const { type, schema } = zodOutputFormat(question.schema);
  const context = question.context ? [cached(question.context)] : [];
  return {
    model: model.model,
    max_tokens: model.maxTokens,
    stream: true,
    system: [cached(question.system)],
    messages: [{ role: 'user', content: [...context, { type: 'text', text: question.prompt }] }],
    output_config: { format: { type, schema }, ...(model.effort && { effort: model.effort }) },
  };
}

export const anthropic: Client = {
  request: (model, question) => ({
    url: `${model.connection.url}/v1/messages`,
    body: { ...bodyOf(model, question) },
  }),

  async send(model, question, { signal, onText, onTokens }) {
    const client = connect(model.connection);
    const body = bodyOf(model, question);
    let text = '';
    for (let pauses = 0; ; pauses++) {
      const { content, usage, stop_reason, stop_details } = await client.messages
        .stream(body, { signal })
        .on('text', (delta) => onText((text += delta)))
        .finalMessage();
      const cached = usage.cache_read_input_tokens ?? 0;
      const input = usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + cached;
      onTokens({ input, cached, output: usage.output_tokens });
      if (stop_reason === 'pause_turn' && pauses < MAX_PAUSES) {
        body.messages.push({ role: 'assistant', content });
        continue;
      }
      const detail = stop_details?.explanation ?? stop_details?.category ?? stop_reason ?? 'no reason';
      return { text, stop: (stop_reason && STOPS[stop_reason]) ?? 'unusable', detail };
    }
  },

  async list(connection, signal) {
    const models = [];
    for await (const model of connect(connection).models.list({ limit: 100 }, { signal })) {
      const { id, display_name, lifecycle, capabilities } = model;
      if (lifecycle === 'retired' || capabilities?.structured_outputs.supported === false) continue;
      const efforts = capabilities
        ? effortSchema.options.filter((effort) => capabilities.effort[effort]?.supported)
        : null;
      models.push({ id, name: display_name, efforts });
    }
    return models;
  },
};
