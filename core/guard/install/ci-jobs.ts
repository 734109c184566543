import { existsSync } from 'node:fs';
import path from 'node:path';
import { isMap, stringify, YAMLMap } from 'yaml';
import { Failure } from '../../../shared/contract/failure';
import type { Layer } from '../../../shared/guard/set-up';
import { ANY_WORKSPACE, blockStart, hasBlock, withBlock, withoutBlock } from '../marked-block';
import { shellWord } from '../shell-word';
import { GITHUB_WORKFLOWS, GITLAB_FILE } from '../set-up-files';
import { yamlRoot } from './edit-yaml';
import { placeJob } from './gitlab-pipeline';
import { rewrite, type LayerSetUp, type Site, type Step } from './site';

/** The services that the repository shows signs of, or both when it shows none. */
export function likelyServices({ top, git }: Site): Layer[] {
  const signs = { github: '.github', gitlab: GITLAB_FILE };
  const all = ['github', 'gitlab'] as const;
  const seen = all.filter(
    (service) => existsSync(path.join(top, signs[service])) || git?.remotes.includes(`${service}.`),
  );
  return seen.length > 0 ? seen : [...all];
}

function runGate(site: Site, format: string): string {
  const script = path.posix.relative(site.folder, site.script);
  const warning = format === 'github' ? '::warning::' : '';
  const run = site.template('ci/run-gate.sh', { script: shellWord(script), format, warning });
  return site.folder === '.' ? run : `cd ${shellWord(site.folder)}\n${run}`;
}

function removeJob(site: Site, file: string): Step[] {
  return rewrite(site, file, (text) => text && (withoutBlock(text, site.name) || null));
}

const workflowOf = (site: Site): string => `${GITHUB_WORKFLOWS}/${site.name}.yml`;

export const githubJob: LayerSetUp = {
  install(site) {
    const file = workflowOf(site);
    const workflow = site.template('ci/github.yml', { name: site.name, run: runGate(site, 'github') });
    const steps = rewrite(site, file, (text) => {
      if (text?.trim() && !hasBlock(text, site.name))
        throw new Failure('in-the-way', 'Another workflow has this name. Rename it, and try again.', {
          file,
        });
      const written = withBlock('', site.name, workflow);
      const after = written + withoutBlock(text ?? '', site.name);
      return text?.replaceAll('\r\n', '\n') === after ? text : after;
    });
    const notice = `On GitHub, make “${site.name}” a required check, and require an owner’s review for ${GITHUB_WORKFLOWS}/ and ${site.script}.`;
    return { steps, notices: steps.length > 0 ? [notice] : [] };
  },
  remove: (site) => removeJob(site, workflowOf(site)),
};

export const gitlabJob: LayerSetUp = {
  install(site) {
    const notices = [
      `On GitLab, turn on “Pipelines must succeed”, and require an owner’s review for ${GITLAB_FILE} and ${site.script}.`,
    ];
    const steps = rewrite(site, GITLAB_FILE, (text) => {
      const rest = withoutBlock(text ?? '', site.name);
      const root = yamlRoot(rest, GITLAB_FILE);
      if (isMap(root) && (root.flow || root.has(site.name))) {
        const cause = root.flow
          ? 'is written in braces. Write it in lines'
          : `has a job called “${site.name}”. Rename it`;
        throw new Failure('in-the-way', `This file ${cause}, and try again.`, { file: GITLAB_FILE });
      }
      // Two workspaces' jobs must not each count on the other to make a pipeline.
      const teams = yamlRoot(withoutBlock(rest, ANY_WORKSPACE), GITLAB_FILE);
      const { stage, rules, certain } = placeJob(isMap(teams) ? teams : new YAMLMap());
      if (!certain)
        notices.push(
          `The job runs in every pipeline, but Three Amigos cannot tell from ${GITLAB_FILE} whether every merge request gets one. Open a merge request that changes only a feature file, and look for the job “${site.name}”.`,
        );
      const job = site.template('ci/gitlab.yml', {
        name: site.name,
        stage: stringify(stage),
        rules,
        run: runGate(site, 'text'),
      });
      return withBlock(rest, site.name, job, blockStart(text ?? '', site.name));
    });
    return { steps, notices: steps.length > 0 ? notices : [] };
  },
  remove: (site) => removeJob(site, GITLAB_FILE),
};
