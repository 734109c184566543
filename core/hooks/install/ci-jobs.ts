import { existsSync } from 'node:fs';
import path from 'node:path';
import { isMap, stringify, YAMLMap } from 'yaml';
import { Failure } from '../../../shared/contract/failure';
import type { Layer } from '../../../shared/hooks/set-up';
import { ANY_WORKSPACE, blockStart, hasBlock, withBlock, withoutBlock } from '../../files/marked-block';
import { GITHUB_WORKFLOWS, GITLAB_FILE } from '../../gate/set-up-files';
import { shellWord } from '../shell-word';
import { yamlRoot } from './edit-yaml';
import { placeJob } from './gitlab-pipeline';
import { rewrite, type LayerSetUp, type HookTarget, type Step } from './target';

/** The services that the repository shows signs of, or both when it shows none. */
export function likelyServices({ top, git }: HookTarget): Layer[] {
  const signs = { github: '.github', gitlab: GITLAB_FILE };
  const all = ['github', 'gitlab'] as const;
  const seen = all.filter(
    (service) => existsSync(path.join(top, signs[service])) || git?.remotes.includes(`${service}.`),
  );
  return seen.length > 0 ? seen : [...all];
}

function runGate(target: HookTarget, format: string): string {
  const script = path.posix.relative(target.folder, target.script);
  const warning = format === 'github' ? '::warning::' : '';
  const run = target.template('ci/run-gate.sh', { script: shellWord(script), format, warning });
  return target.folder === '.' ? run : `cd ${shellWord(target.folder)}\n${run}`;
}

function removeJob(target: HookTarget, file: string): Step[] {
  return rewrite(target, file, (text) => text && (withoutBlock(text, target.name) || null));
}

const workflowOf = (target: HookTarget): string => `${GITHUB_WORKFLOWS}/${target.name}.yml`;

export const githubJob: LayerSetUp = {
  install(target) {
    const file = workflowOf(target);
    const workflow = target.template('ci/github.yml', { name: target.name, run: runGate(target, 'github') });
    const steps = rewrite(target, file, (text) => {
      if (text?.trim() && !hasBlock(text, target.name))
        throw new Failure('in-the-way', 'Another workflow has this name. Rename it, and try again.', {
          file,
        });
      const written = withBlock('', target.name, workflow);
      const after = written + withoutBlock(text ?? '', target.name);
      return text?.replaceAll('\r\n', '\n') === after ? text : after;
    });
    const notice = `On GitHub, make “${target.name}” a required check, and require an owner’s review for ${GITHUB_WORKFLOWS}/ and ${target.script}.`;
    return { steps, notices: steps.length > 0 ? [notice] : [] };
  },
  remove: (target) => removeJob(target, workflowOf(target)),
};

export const gitlabJob: LayerSetUp = {
  install(target) {
    const notices = [
      `On GitLab, turn on “Pipelines must succeed”, and require an owner’s review for ${GITLAB_FILE} and ${target.script}.`,
    ];
    const steps = rewrite(target, GITLAB_FILE, (text) => {
      const rest = withoutBlock(text ?? '', target.name);
      const root = yamlRoot(rest, GITLAB_FILE);
      if (isMap(root) && (root.flow || root.has(target.name))) {
        const cause = root.flow
          ? 'is written in braces. Write it in lines'
          : `has a job called “${target.name}”. Rename it`;
        throw new Failure('in-the-way', `This file ${cause}, and try again.`, { file: GITLAB_FILE });
      }
      // Two workspaces' jobs must not each count on the other to make a pipeline.
      const teams = yamlRoot(withoutBlock(rest, ANY_WORKSPACE), GITLAB_FILE);
      const { stage, rules, certain } = placeJob(isMap(teams) ? teams : new YAMLMap());
      if (!certain)
        notices.push(
          `The job runs in every pipeline, but Three Amigos cannot tell from ${GITLAB_FILE} whether every merge request gets one. Open a merge request that changes only a feature file, and look for the job “${target.name}”.`,
        );
      const job = target.template('ci/gitlab.yml', {
        name: target.name,
        stage: stringify(stage),
        rules,
        run: runGate(target, 'text'),
      });
      return withBlock(rest, target.name, job, blockStart(text ?? '', target.name));
    });
    return { steps, notices: steps.length > 0 ? notices : [] };
  },
  remove: (target) => removeJob(target, GITLAB_FILE),
};
