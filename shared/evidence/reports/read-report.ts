import { parse, type ParseError } from 'jsonc-parser';
import type { z } from 'zod';
import { Failure } from '../../contract/failure';
import { withUnixLineEndings } from '../../text/decode-text';
import { behaveJsonSchema, readBehaveJson } from './behave-json';
import { cucumberJsonSchema, readCucumberJson } from './cucumber-json';
import { readCucumberMessages } from './cucumber-messages';
import type { RunnerReport } from './test-case';

const UNKNOWN = 'This is not a report in Cucumber Messages, Cucumber JSON or behave’s JSON.';

function checked<Schema extends z.ZodType>(data: unknown, schema: Schema, file: string): z.output<Schema> {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Failure('bad-report', `${UNKNOWN} At ${issue?.path.join('.')}: ${issue?.message}`, { file });
}

function readList(text: string, file: string): RunnerReport {
  let features: unknown[];
  try {
    features = JSON.parse(text) as unknown[];
  } catch {
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const line = text.slice(0, errors[0]?.offset).split('\n').length;
    throw new Failure('bad-report', 'The report is cut off or damaged here: it is not whole JSON.', {
      file,
      line,
    });
  }
  return (features[0] as { location?: unknown } | null | undefined)?.location === undefined
    ? readCucumberJson(checked(features, cucumberJsonSchema, file))
    : readBehaveJson(checked(features, behaveJsonSchema, file));
}

function readMessages(text: string, file: string): RunnerReport {
  try {
    return readCucumberMessages(text, file);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Failure('bad-report', 'The report is damaged: a message lacks a part that it must have.', {
      file,
    });
  }
}

/** Reads a runner's report in whichever format it has. One that is empty, cut off or unknown is a failure. */
export function readReport(content: string, file: string): RunnerReport {
  const text = withUnixLineEndings(content);
  const start = text.trimStart();
  if (!start) throw new Failure('bad-report', 'The report is empty.', { file });
  const isMessages = /^\{\s*"(meta|source|gherkinDocument|pickle|parseError|testRunStarted)"/.test(start);
  if (!isMessages && !start.startsWith('[')) throw new Failure('bad-report', UNKNOWN, { file });
  const report = isMessages ? readMessages(text, file) : readList(text, file);
  if (report.cases.length === 0)
    throw new Failure('bad-report', 'The report shows no scenario that ran.', { file });
  return { ...report, stepFiles: [...new Set(report.stepFiles)] };
}
