import { evidenceCommands, type Runner } from '../../shared/api/evidence';
import type { Upload } from '../../shared/contract/command';
import { Failure } from '../../shared/contract/failure';
import { isPatchName } from '../../shared/evidence/patches';
import {
  REPORT_PLACEHOLDER,
  runnerSettingsSchema,
  type RunnerSettings,
} from '../../shared/evidence/settings';
import { repositoryTop } from '../evidence/code-tree';
import { allowCommands, unconfirmedCommands } from '../evidence/consent';
import { keepProof } from '../evidence/evidence-store';
import { importReport } from '../evidence/import-report';
import { conclude, review } from '../evidence/judgements';
import { markGuards, unmarkGuards } from '../evidence/mark-guards';
import { prove } from '../evidence/prove';
import { storyEvidence } from '../evidence/story-evidence';
import { git } from '../git/git';
import { handle } from '../session/handle';
import type { Session } from '../session/session';
import type { Workspace } from '../workspace/workspace';

function settingsOf(workspace: Workspace): RunnerSettings {
  return workspace.section('evidence', runnerSettingsSchema);
}

function defectBank(workspace: Workspace): { faultsFolder: string; faults: string[] } {
  const faultsFolder = `${workspace.specs}/faults`;
  return { faultsFolder, faults: workspace.list(faultsFolder).filter(isPatchName) };
}

function bankPatches(workspace: Workspace): Upload[] {
  const { faultsFolder, faults } = defectBank(workspace);
  return faults.map((name) => ({
    name,
    base64: workspace.readBytes(`${faultsFolder}/${name}`)?.toString('base64') ?? '',
  }));
}

async function recentRefs({ root }: Workspace): Promise<string[]> {
  if (!(await repositoryTop(root))) return [];
  const places = ['refs/heads', 'refs/tags', 'refs/remotes'];
  const names = await git(root, [
    'for-each-ref',
    '--count=50',
    '--sort=-creatordate',
    '--format=%(refname:short)',
    ...places,
  ]);
  return ['HEAD', ...names.split('\n').filter(Boolean)];
}

async function runnerOf(session: Session): Promise<Runner> {
  const { workspace } = session;
  const settings = settingsOf(workspace);
  return {
    settings,
    unconfirmed: unconfirmedCommands(session, settings),
    ...defectBank(workspace),
    refs: await recentRefs(workspace),
  };
}

export default handle(evidenceCommands, {
  'evidence.prove': async ({ run, setup, timeoutSeconds, bank, save, ...request }, context) => {
    const { session } = context;
    const { workspace } = session;
    const saved = settingsOf(workspace);
    const settings = {
      ...saved,
      run: run ?? saved.run,
      setup: setup ?? saved.setup,
      timeoutSeconds: timeoutSeconds ?? saved.timeoutSeconds,
    };
    if (!settings.run) {
      const example = `npx cucumber-js --format message:${REPORT_PLACEHOLDER}`;
      const message = `No runner is set. Give one with --run "${example}", or as evidence.run in this file.`;
      throw new Failure('no-runner', message, { file: workspace.settingsFile });
    }
    // On the command line, asking to prove is the consent, as it is for a package's scripts.
    const unconfirmed = session.host.kind === 'cli' ? [] : unconfirmedCommands(session, settings);
    if (unconfirmed.length > 0)
      throw new Failure(
        'consent-needed',
        `You have not yet allowed this to run: ${unconfirmed.join(' and ')}`,
      );

    const faults = [...(bank ? bankPatches(workspace) : []), ...request.faults];
    const proof = await prove({ ...request, faults, settings }, context);
    await keepProof(session.host, workspace, proof, save);
    return proof;
  },

  'evidence.import': async ({ report, commit, save }, { session }) => {
    const { host, workspace } = session;
    const proof = await importReport(session, report, commit);
    await keepProof(host, workspace, proof, save);
    return proof;
  },

  'evidence.show': ({ stories }, { session }) => storyEvidence(session, stories),
  'evidence.conclude': (input, { session }) => conclude(session, input),
  'evidence.review': (input, { session }) => review(session, input),
  'evidence.guard': (input, { session }) => markGuards(session, input),
  'evidence.unguard': ({ scenarios }, { session }) => unmarkGuards(session.workspace, scenarios),
  'evidence.runner': (_input, { session }) => runnerOf(session),

  'evidence.saveRunner': async (settings, { session }) => {
    const { workspace } = session;
    const before = settingsOf(workspace);
    await workspace.transact(() => [workspace.sectionChange('evidence', settings)]);
    // What the user wrote just now needs no second asking. What they left as it was still does.
    allowCommands(
      session,
      [settings.run, settings.setup].filter(
        (command) => command && command !== before.run && command !== before.setup,
      ),
    );
    return runnerOf(session);
  },

  'evidence.allow': ({ commands }, { session }) => {
    allowCommands(session, commands);
    return runnerOf(session);
  },
});
