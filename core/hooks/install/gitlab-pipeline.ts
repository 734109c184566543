import { isMap, isScalar, isSeq, type YAMLMap } from 'yaml';

const KEYWORD =
  /^(\..*|default|include|stages|variables|workflow|image|services|cache|(before|after)_script)$/;
/** Every pipeline has these stages, and jobs in them alone make no pipeline. */
const EDGE_STAGES: unknown[] = ['.pre', '.post'];
const CONDITIONS = ['rules', 'only', 'except', 'extends', '<<'];
/** GitLab's own templates of `workflow` rules hold no job and no stage. */
const WORKFLOW_TEMPLATE = /^Workflows\//;

const IN_EVERY_PIPELINE = '- if: $CI_PIPELINE_SOURCE';
const WITHOUT_DUPLICATES = `- if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
  when: never
${IN_EVERY_PIPELINE}`;

/** Where the gate's job stands among a team's own. */
export interface Placement {
  stage: string;
  rules: string;
  /** Whether the file shows that every change gets a pipeline. */
  certain: boolean;
}

function jobsOf(file: YAMLMap): unknown[] {
  return file.items
    .flatMap(({ key, value }) => (KEYWORD.test(String(key)) ? [] : [value]))
    .filter((job) => !isMap(job) || !EDGE_STAGES.includes(job.get('stage')));
}

function includesJobs(file: YAMLMap): boolean {
  const included = file.get('include', true);
  const entries = isSeq(included) ? included.items : included ? [included] : [];
  return entries.some((entry) => !isMap(entry) || !WORKFLOW_TEMPLATE.test(String(entry.get('template'))));
}

/** Undefined when the stages are given by an alias or a reference. */
function ordinaryStage(file: YAMLMap): string | undefined {
  const listed = file.get('stages');
  if (listed === undefined) return 'test';
  if (!isSeq(listed) || listed.tag) return undefined;
  const stages = listed.items.flatMap((stage) => (isScalar(stage) ? String(stage.value) : []));
  return stages.includes('test') ? 'test' : stages.find((stage) => !EDGE_STAGES.includes(stage));
}

/**
 * Beside other jobs it goes in `.post`, where it joins each pipeline that they make and makes none itself: a pipeline
 * of this one job would stand in for theirs when merging. Alone, it needs an ordinary stage.
 */
export function placeJob(file: YAMLMap): Placement {
  const jobs = jobsOf(file);
  const mayHaveWorkflow = file.has('workflow') || file.has('include');
  const stage = jobs.length === 0 && !includesJobs(file) ? ordinaryStage(file) : undefined;
  if (stage)
    return {
      stage,
      rules: mayHaveWorkflow ? IN_EVERY_PIPELINE : WITHOUT_DUPLICATES,
      certain: !mayHaveWorkflow,
    };
  const alwaysRuns = (job: unknown): boolean => isMap(job) && !CONDITIONS.some((key) => job.has(key));
  return { stage: '.post', rules: IN_EVERY_PIPELINE, certain: !mayHaveWorkflow && jobs.some(alwaysRuns) };
}
