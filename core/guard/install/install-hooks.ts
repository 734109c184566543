import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';
import {
  GATE_SCRIPT,
  LAYERS,
  type HookStatus,
  type Layer,
  type SetUp,
  type SetUpChange,
} from '../../../shared/guard/set-up';
import type { Session } from '../../session';
import { applySteps } from './apply-steps';
import { githubJob, gitlabJob, likelyServices } from './ci-jobs';
import { claudeHook } from './claude-hook';
import { gitHook } from './git-hook';
import { mergeDriver } from './merge-driver';
import {
  rewrite,
  shownPath,
  siteOf,
  type LayerSetUp,
  type Plan,
  type Settings,
  type Site,
  type Step,
} from './site';

const SET_UPS: Record<Layer, LayerSetUp> = {
  git: gitHook,
  claude: claudeHook,
  github: githubJob,
  gitlab: gitlabJob,
  merge: mergeDriver,
};

type Part = Plan & { layer: SetUpChange['layer'] };

/** The rest of git's configuration is never shown, since a remote's address may hold a password. */
function printSettings(settings: Settings): string {
  return Object.entries(settings)
    .map(([key, value]) => (value === null ? '' : `${key} = ${value}\n`))
    .join('');
}

function describe(site: Site, layer: Part['layer'], step: Step): SetUpChange {
  const file = shownPath(site, step.file);
  if ('to' in step) return { file, layer, action: 'move', to: shownPath(site, step.to) };
  if ('settings' in step)
    return {
      file,
      layer,
      action: 'update',
      before: printSettings(step.were),
      after: printSettings(step.settings),
    };
  const action = step.before === null ? 'create' : step.after === null ? 'delete' : 'update';
  return {
    file,
    layer,
    action,
    ...(layer !== 'script' && { before: step.before ?? '', after: step.after ?? '' }),
  };
}

function hasTraces(site: Site, layer: Layer): boolean {
  try {
    return SET_UPS[layer].remove(site).length > 0;
  } catch (error) {
    // Nothing is ever written through a link that leaves the repository.
    if (error instanceof Failure && error.code === 'outside-workspace') return false;
    throw error;
  }
}

function isBehind(site: Site, layer: Layer): boolean {
  try {
    return SET_UPS[layer].install(site).steps.length > 0;
  } catch (error) {
    // Updating it then says what is in the way.
    if (error instanceof Failure) return true;
    throw error;
  }
}

const presentLayers = (site: Site): Layer[] => LAYERS.filter((layer) => hasTraces(site, layer));
const runsScript = (layer: Layer): boolean => layer !== 'merge';
const suggestedLayers = (site: Site): Layer[] => ['git', 'claude', ...likelyServices(site), 'merge'];

function scriptSteps(session: Session, site: Site): Step[] {
  const script = readFileSync(path.join(session.host.productFolder, 'dist/gate', GATE_SCRIPT), 'utf8');
  return rewrite(site, site.script, (text) => (text?.replaceAll('\r\n', '\n') === script ? text : script));
}

function planInstall(session: Session, site: Site, only: Layer[] | undefined): Part[] {
  const wanted = only ?? suggestedLayers(site);
  const layers = LAYERS.filter((layer) => wanted.includes(layer));
  const possible = layers.filter((layer) => site.git || layer === 'claude');
  const noGit =
    'This folder is not in a git repository, so it gets no commit hook, CI job or merge driver. Run “git init”, then install again.';
  return [
    {
      layer: 'script',
      steps: possible.some(runsScript) ? scriptSteps(session, site) : [],
      notices: possible.length < layers.length ? [noGit] : [],
    },
    ...possible.map((layer) => ({ layer, ...SET_UPS[layer].install(site) })),
  ];
}

function planUndo(site: Site, only: readonly Layer[] = LAYERS): Part[] {
  const present = presentLayers(site);
  const going = present.filter((layer) => only.includes(layer));
  const keepsScript = present.some((layer) => runsScript(layer) && !going.includes(layer));
  return [
    ...going.map((layer) => ({ layer, steps: SET_UPS[layer].remove(site) })),
    {
      layer: 'script',
      steps: keepsScript || !only.some(runsScript) ? [] : rewrite(site, site.script, () => null),
    },
  ];
}

export async function installHooks(
  session: Session,
  { undo, dryRun, only }: { undo: boolean; dryRun: boolean; only?: Layer[] },
): Promise<SetUp> {
  const site = await siteOf(session);
  const parts = undo ? planUndo(site, only) : planInstall(session, site, only);
  if (!dryRun) {
    await applySteps(
      site,
      parts.flatMap(({ steps }) => steps),
    );
    session.emit({ type: 'changed', files: [] });
  }
  return {
    changes: parts.flatMap(({ layer, steps }) => steps.map((step) => describe(site, layer, step))),
    notices: parts.flatMap(({ notices }) => notices ?? []),
  };
}

export async function hookStatus(session: Session): Promise<HookStatus> {
  const site = await siteOf(session);
  const installed = presentLayers(site).filter((layer) => SET_UPS[layer].isInstalled?.(site) ?? true);
  const behind = installed.filter((layer) => isBehind(site, layer));
  const outdated = behind.length > 0 || (installed.some(runsScript) && scriptSteps(session, site).length > 0);
  return { installed, suggested: suggestedLayers(site), behind, outdated };
}
