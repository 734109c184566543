import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Option } from 'commander';
import { UserSettings } from '../core/workspace/user-settings';
import { evalCommand, evaluate, type EvalFlags } from '../eval/evaluate';
import { fetchModel, findLlama, serveModel } from '../eval/local-model/llama';

const flags = evalCommand({ stories: 1, rounds: 1 })
  .name('npm run try:local-model --')
  .description('Runs the round table on llama.cpp, with a small model from Hugging Face or one of yours.')
  .addOption(new Option('--size <size>', 'of SmolLM2 Instruct').choices(['135M', '360M']).default('135M'))
  .option('--gguf <file>', 'use this model instead')
  .option('--cache <folder>', 'where downloads are kept', path.join(homedir(), '.cache', 'three-amigos'))
  .parse()
  .opts<EvalFlags & { size: string; gguf?: string; cache: string }>();

try {
  mkdirSync(flags.cache, { recursive: true });
  const programs = findLlama(flags.cache);
  const file =
    flags.gguf ?? (await fetchModel(`HuggingFaceTB/SmolLM2-${flags.size}-Instruct`, programs, flags.cache));
  const server = await serveModel(programs, file, path.join(flags.cache, 'llama-server.log'));
  try {
    // Settings of its own and no environment, so that nothing can go to another server.
    const configFolder = path.join(flags.cache, 'settings');
    new UserSettings(configFolder).saveSection('models', {
      default: { provider: 'openai-compatible', model: path.basename(file, '.gguf') },
      endpoint: server.endpoint,
      timeoutSeconds: 1800,
      maxTokens: 2000,
    });
    if (!(await evaluate({ configFolder, env: {} }, flags))) process.exitCode = 1;
  } finally {
    server.stop();
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
