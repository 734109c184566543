import OpenAI from 'openai';
import { z } from 'zod';
import {
  withoutVariable,
  type Client,
  type Connection,
  type Model,
  type Question,
  type Reply,
} from './client';
import { refusingPages, stalled } from './faults';

const STOPS: Record<string, Reply['stop']> = { stop: 'done', length: 'truncated', content_filter: 'refused' };

function connect(connection: Connection): OpenAI {
  const options = {
    // The SDK insists on a key; a local server needs none, and gets no header.
    apiKey: connection.key ?? 'none',
    defaultHeaders: connection.key ? {} : { Authorization: null },
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    baseURL: connection.url,
    fetch: refusingPages(connection),
    timeout: connection.timeoutMs,
    maxRetries: 0,
    logLevel: 'off',
  } as const;
  return withoutVariable('OPENAI_CUSTOM_HEADERS', () => new OpenAI(options));
}

function bodyOf(model: Model, question: Question): OpenAI.ChatCompletionCreateParamsStreaming {
  const { $schema, ...schema } = z.toJSONSchema(question.schema);
  // OpenAI's own models refuse the older name, and Ollama knows no other.
  const limit =
    new URL(model.connection.url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens';
  return {
    model: model.model,
    [limit]: model.maxTokens,
    stream: true,
    stream_options: { include_usage: true },
    messages: [
      { role: 'system', content: question.system },
      { role: 'user', content: [question.context, question.prompt].filter(Boolean).join('\n\n') },
    ],
    response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } },
    ...(model.effort && { reasoning_effort: model.effort === 'max' ? 'xhigh' : model.effort }),
  };
}

export const openAiCompatible: Client = {
  request: (model, question) => ({
    url: `${model.connection.url}/chat/completions`,
    body: { ...bodyOf(model, question) },
  }),

  async send(model, question, { signal, onText, onTokens }) {
    const { connection } = model;
    const stream = await connect(connection).chat.completions.create(bodyOf(model, question), { signal });
    // This SDK's timeout ends with the headers, and an aborted stream ends as if it were whole.
    const silence = setTimeout(() => stream.controller.abort(), connection.timeoutMs);
    let text = '';
    let refusal = '';
    let finish: string | undefined;
    let usage: OpenAI.CompletionUsage | undefined;
    try {
      for await (const chunk of stream) {
        silence.refresh();
        const choice = chunk.choices?.[0];
        if (choice?.delta?.content) onText((text += choice.delta.content));
        refusal += choice?.delta?.refusal ?? '';
        finish = choice?.finish_reason ?? finish;
        usage = chunk.usage ?? usage;
      }
    } finally {
      clearTimeout(silence);
    }
    if (usage) {
      const cached = usage.prompt_tokens_details?.cached_tokens ?? 0;
      onTokens({ input: usage.prompt_tokens ?? 0, cached, output: usage.completion_tokens ?? 0 });
    }
    if (!finish) throw stream.controller.signal.aborted ? stalled(connection) : new Error('it ended early');
    if (refusal) return { text, stop: 'refused', detail: refusal };
    return { text, stop: STOPS[finish] ?? 'unusable', detail: finish };
  },

  async list(connection, signal) {
    const { data } = await connect(connection).models.list({ signal });
    return data.map(({ id }) => ({ id, name: id, efforts: null }));
  },
};
