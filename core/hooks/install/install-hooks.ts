import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';
import { AGENT_IDS, AGENTS, isAgent, type AgentId } from '../../../shared/hooks/agents';
import {
  GATE_SCRIPT,
  LAYERS,
  NO_COMMAND,
  type HookStatus,
  type Layer,
  type SetUp,
  type SetUpChange,
} from '../../../shared/hooks/set-up';
import type { Session } from '../../session/session';
import { agentSetUp, hasCommand, likelyAgents } from './agent-set-up';
import { applySteps } from './apply-steps';
import { githubJob, gitlabJob, likelyServices } from './ci-jobs';
import { gitHook } from './git-hook';
import { mergeDriver } from './merge-driver';
import { sizeNotices, spareScript, stopSparingScript } from './spare-script';
import {
  rewrite,
  shownPath,
  hookTargetOf,
  type LayerSetUp,
  type Plan,
  type Settings,
  type HookTarget,
  type Step,
} from './target';

const SET_UPS: Record<Exclude<Layer, AgentId>, LayerSetUp> = {
  git: gitHook,
  github: githubJob,
  gitlab: gitlabJob,
  merge: mergeDriver,
};

const setUpOf = (layer: Layer): LayerSetUp => (isAgent(layer) ? agentSetUp(AGENTS[layer]) : SET_UPS[layer]);

type Part = Plan & { layer: SetUpChange['layer'] };

/** The rest of git's configuration is never shown, since a remote's address may hold a password. */
function printSettings(settings: Settings): string {
  return Object.entries(settings)
    .map(([key, value]) => (value === null ? '' : `${key} = ${value}\n`))
    .join('');
}

function describe(target: HookTarget, layer: Part['layer'], step: Step): SetUpChange {
  const file = shownPath(target, step.file);
  if ('to' in step) return { file, layer, action: 'move', to: shownPath(target, step.to) };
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
    ...(file !== target.script && { before: step.before ?? '', after: step.after ?? '' }),
  };
}

function hasTraces(target: HookTarget, layer: Layer): boolean {
  try {
    return setUpOf(layer).remove(target).length > 0;
  } catch (error) {
    // Nothing is ever written through a link that leaves the repository.
    if (error instanceof Failure && error.code === 'outside-workspace') return false;
    throw error;
  }
}

function isBehind(target: HookTarget, layer: Layer): boolean {
  try {
    return setUpOf(layer).install(target).steps.length > 0;
  } catch (error) {
    // Updating it then says what is in the way.
    if (error instanceof Failure) return true;
    throw error;
  }
}

const presentLayers = (target: HookTarget): Layer[] => LAYERS.filter((layer) => hasTraces(target, layer));
const runsScript = (layer: Layer): boolean =>
  isAgent(layer) ? Boolean(AGENTS[layer].hook) : layer !== 'merge';
const suggestedLayers = (target: HookTarget): Layer[] => [
  'git',
  ...likelyAgents(target),
  ...likelyServices(target),
  'merge',
];

function scriptSteps(session: Session, target: HookTarget): Step[] {
  const script = readFileSync(path.join(session.host.productFolder, 'dist/gate', GATE_SCRIPT), 'utf8');
  return rewrite(target, target.script, (text) =>
    text?.replaceAll('\r\n', '\n') === script ? text : script,
  );
}

function otherAgents(layers: Layer[]): string[] {
  const others = AGENT_IDS.filter((agent) => !layers.includes(agent)).join(' ');
  return others ? [`For other agents, name those that you use: amigos install-hooks --only ${others}`] : [];
}

function planInstall(session: Session, target: HookTarget, only: Layer[] | undefined): Part[] {
  const wanted = only ?? suggestedLayers(target);
  const layers = LAYERS.filter((layer) => wanted.includes(layer));
  const possible = layers.filter((layer) => target.git || isAgent(layer));
  const noGit =
    'This folder is not in a git repository, so it gets no commit hook, CI job or merge driver. Run “git init”, then install again.';
  const needsScript = possible.some(runsScript);
  const script = needsScript ? scriptSteps(session, target) : [];
  return [
    {
      layer: 'script',
      steps: needsScript ? [...script, ...spareScript(target)] : [],
      notices: [
        ...(possible.length < layers.length ? [noGit] : []),
        ...(script.length > 0 ? sizeNotices(target) : []),
        ...(possible.some(isAgent) && !hasCommand(session) ? [NO_COMMAND] : []),
        ...(script.length > 0 && !only ? otherAgents(layers) : []),
      ],
    },
    ...possible.map((layer) => ({ layer, ...setUpOf(layer).install(target) })),
  ];
}

function planUndo(target: HookTarget, only: readonly Layer[] = LAYERS): Part[] {
  const present = presentLayers(target);
  const going = present.filter((layer) => only.includes(layer));
  const keepsScript = present.some((layer) => runsScript(layer) && !going.includes(layer));
  return [
    ...going.map((layer) => ({ layer, steps: setUpOf(layer).remove(target) })),
    {
      layer: 'script',
      steps:
        keepsScript || !only.some(runsScript)
          ? []
          : [...rewrite(target, target.script, () => null), ...stopSparingScript(target)],
    },
  ];
}

export async function installHooks(
  session: Session,
  { undo, dryRun, only }: { undo: boolean; dryRun: boolean; only?: Layer[] },
): Promise<SetUp> {
  const target = await hookTargetOf(session);
  const parts = undo ? planUndo(target, only) : planInstall(session, target, only);
  if (!dryRun) {
    await applySteps(
      target,
      parts.flatMap(({ steps }) => steps),
    );
    session.emit({ type: 'changed', files: [] });
  }
  return {
    changes: parts.flatMap(({ layer, steps }) => steps.map((step) => describe(target, layer, step))),
    notices: parts.flatMap(({ notices }) => notices ?? []),
  };
}

export async function hookStatus(session: Session): Promise<HookStatus> {
  const target = await hookTargetOf(session);
  const installed = presentLayers(target).filter((layer) => setUpOf(layer).isInstalled?.(target) ?? true);
  const behind = installed.filter((layer) => isBehind(target, layer));
  const outdated =
    behind.length > 0 || (installed.some(runsScript) && scriptSteps(session, target).length > 0);
  const lacksCommand = installed.some(isAgent) && !hasCommand(session);
  return { installed, suggested: suggestedLayers(target), behind, outdated, lacksCommand };
}
