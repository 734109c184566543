import { call, note } from '../host/action';

/** Said before a story is saved in a format that the team's script cannot read. */
export async function warnOfOldScript(): Promise<void> {
  if (!(await call('story.oldScript', {}))) return;
  note(
    'The repository’s gate script is from version 0.1.0. It still verifies, but cannot raise a brief on a story that this version has saved. Run “amigos install-hooks” first, and commit that.',
  );
}
