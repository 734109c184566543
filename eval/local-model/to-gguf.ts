import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import path from 'node:path';

// llama.cpp's own converter needs Python and PyTorch. A SmolLM2 checkpoint needs only this much of it.

export const CHECKPOINT_FILES = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

const ALIGNMENT = 32;
const VALUE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };

const NAMES = Object.entries({
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  lm_head: 'output',
  'model.layers': 'blk',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
});

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (data: Buffer): Buffer =>
  Buffer.concat([data], Math.ceil(data.length / ALIGNMENT) * ALIGNMENT);

const whole = (value: number): Buffer[] => [u32(VALUE.uint32), u32(value)];
const real = (value: number): Buffer[] => [u32(VALUE.float32), Buffer.from(Float32Array.of(value).buffer)];
const string = (value: string): Buffer[] => [u32(VALUE.string), text(value)];
const array = (type: number, values: Buffer[]): Buffer[] => [
  u32(VALUE.array),
  u32(type),
  u64(values.length),
  Buffer.concat(values),
];

interface Config extends Record<`num_${'hidden_layers' | 'attention_heads' | 'key_value_heads'}`, number> {
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  rope_theta: number;
  rms_norm_eps: number;
  bos_token_id: number;
  eos_token_id: number;
}

interface Tokenizer {
  added_tokens: { id: number }[];
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
}

function metadataOf(
  config: Config,
  { added_tokens, model }: Tokenizer,
  template: string,
): Record<string, Buffer[]> {
  const tokens = Object.entries(model.vocab).sort(([, a], [, b]) => a - b);
  const kinds = tokens.map(([, id]) =>
    added_tokens.some((added) => added.id === id) ? TOKEN.control : TOKEN.normal,
  );
  return {
    'general.architecture': string('llama'),
    'llama.block_count': whole(config.num_hidden_layers),
    'llama.context_length': whole(config.max_position_embeddings),
    'llama.embedding_length': whole(config.hidden_size),
    'llama.feed_forward_length': whole(config.intermediate_size),
    'llama.attention.head_count': whole(config.num_attention_heads),
    'llama.attention.head_count_kv': whole(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': real(config.rms_norm_eps),
    'llama.rope.freq_base': real(config.rope_theta),
    'tokenizer.ggml.model': string('gpt2'),
    'tokenizer.ggml.pre': string('smollm'),
    'tokenizer.ggml.tokens': array(
      VALUE.string,
      tokens.map(([token]) => text(token)),
    ),
    'tokenizer.ggml.token_type': array(VALUE.int32, kinds.map(u32)),
    'tokenizer.ggml.merges': array(
      VALUE.string,
      model.merges.map((merge) => text([merge].flat().join(' '))),
    ),
    'tokenizer.ggml.bos_token_id': whole(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': whole(config.eos_token_id),
    'tokenizer.chat_template': string(template),
  };
}

/** Hugging Face keeps each head's rotary pairs in two halves; llama.cpp wants them side by side. */
function interleaved(data: Buffer, rows: number, perHead: number): Buffer {
  const length = data.length / rows;
  const sources = Array.from({ length: rows }, (_, row) => {
    const within = row % perHead;
    return row - within + (within % 2) * (perHead / 2) + Math.floor(within / 2);
  });
  return Buffer.concat(sources.map((row) => data.subarray(row * length, (row + 1) * length)));
}

function widened(bf16: Buffer): Buffer {
  return Buffer.from(
    Uint32Array.from({ length: bf16.length / 2 }, (_, at) => bf16.readUInt16LE(at * 2) << 16).buffer,
  );
}

/** Writes the SmolLM2 checkpoint in `folder` as one GGUF file. */
export function toGguf(folder: string, target: string): void {
  const json = <T>(name: string): T => JSON.parse(readFileSync(path.join(folder, name), 'utf8')) as T;
  const config = json<Config>('config.json');
  const { chat_template } = json<{ chat_template: string }>('tokenizer_config.json');
  const metadata = Object.entries(metadataOf(config, json('tokenizer.json'), chat_template));

  const checkpoint = readFileSync(path.join(folder, 'model.safetensors'));
  const start = 8 + Number(checkpoint.readBigUInt64LE());
  type Entry = { dtype: string; shape: [number, ...number[]]; data_offsets: [number, number] };
  const { __metadata__, ...entries } = JSON.parse(checkpoint.toString('utf8', 8, start)) as Record<
    string,
    Entry
  >;
  let offset = 0;
  const tensors = Object.entries(entries).map(([original, { dtype, shape, data_offsets }]) => {
    if (dtype !== 'BF16') throw new Error(`${original} is ${dtype}, and only BF16 can be converted.`);
    const name = NAMES.reduce((renamed, [from, to]) => renamed.replace(from, to), original);
    let data: Buffer = checkpoint.subarray(start + data_offsets[0], start + data_offsets[1]);
    if (/attn_[qk]\./.test(name))
      data = interleaved(data, shape[0], config.hidden_size / config.num_attention_heads);
    data = padded(shape.length === 1 ? widened(data) : data);
    const type = shape.length === 1 ? TENSOR.f32 : TENSOR.bf16;
    const info = [text(name), u32(shape.length), ...shape.map(u64).reverse(), u32(type), u64(offset)];
    offset += data.length;
    return { info, data };
  });

  const header = Buffer.concat([
    ...[Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)],
    ...metadata.flatMap(([key, value]) => [text(key), ...value]),
    ...tensors.flatMap(({ info }) => info),
  ]);
  const file = openSync(target, 'w');
  for (const part of [padded(header), ...tensors.map(({ data }) => data)]) writeSync(file, part);
  closeSync(file);
}
