import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { Failure, failureOf } from '../../shared/contract/failure';

function askUnseen(question: string): Promise<string> {
  process.stderr.write(question);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const prompt = createInterface({ input: process.stdin, output, terminal: true });
  return new Promise<string>((resolve, reject) => {
    prompt.once('line', resolve).once('close', () => reject(new Failure('cancelled', 'Cancelled.')));
  }).finally(() => {
    prompt.close();
    process.stderr.write('\n');
  });
}

/** Runs something that may have to sign. The passphrase comes from AMIGOS_PASSPHRASE, or else from a terminal. */
export async function withPassphrase<Result>(
  run: (passphrase?: string) => Promise<Result>,
  isNew = false,
): Promise<Result> {
  try {
    return await run(process.env.AMIGOS_PASSPHRASE);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'passphrase-needed') throw error;
    if (!process.stdin.isTTY)
      throw new Failure(code, `${message} Run this in a terminal, or set AMIGOS_PASSPHRASE.`);
  }
  const passphrase = await askUnseen(
    isNew ? 'Choose a passphrase for your key: ' : 'Passphrase of your key: ',
  );
  if (isNew && passphrase !== (await askUnseen('Once more: ')))
    throw new Failure('invalid-input', 'The two passphrases differ.');
  return run(passphrase);
}
