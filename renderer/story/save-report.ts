import { attempt, call } from '../client/call';
import { saveFile } from '../ui/files';

/** One story's sheet, or without a story the report of the whole workspace. */
export async function saveReport(story?: string): Promise<void> {
  const report = await attempt(call('report.html', { story }));
  if (report) saveFile(report.name, report.html);
}
