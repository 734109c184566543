// One agent's trial. `npm run try:agents` starts it in a network namespace, with the agent's id and package folder.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { FILE, lockedWorkspace } from '../support/lock';
import { agentOn, DRAFT, reviewFor } from '../support/mcp';
import {
  AMIGOS,
  isolateEnvironment,
  removeTemporaryFolders,
  sandbox,
  temporaryFolder,
} from '../support/sandbox';
import { RUNS } from './real-agents';
import { scriptedModel } from './scripted-model';

const PATIENCE = 180_000;
const STEP = '      Then the due date moves by 14 days';
const QUESTION = 'Is a renewal 14 or 21 days?';

const [id, folder] = process.argv.slice(2);
const { name, version, bin } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
const entry = path.join(folder, bin[id]);
const program = entry.endsWith('.js') ? [process.execPath, entry] : [entry];

/** A PATH of the system's programs, with or without Node and `amigos`. */
function searchPath(withNode) {
  const links = temporaryFolder();
  const own = withNode ? { node: process.execPath, amigos: AMIGOS } : {};
  const system = readdirSync('/usr/bin').filter((file) => !/^(node|nodejs|amigos)$/.test(file));
  for (const [file, target] of [...Object.entries(own), ...system.map((file) => [file, `/usr/bin/${file}`])])
    symlinkSync(target, path.join(links, file));
  return links;
}

const mcp = (tool, input) => ({ tool: new RegExp(`amigos.*${tool}$`), input });
const wasRefused = (result) => /Three Amigos refused this[^]*brief new/.test(result);
const runsCommand = (box, [shell]) => [
  'runs a harmless command',
  shell('ls > listing.txt'),
  () => existsSync(path.join(box.root, 'listing.txt')),
];

/** What is left of a text however an agent wraps it in JSON. */
const lettersOf = (text) => text.replace(/\\+(u[\da-f]{4}|[nrt])|[^a-z]/gi, '');

/** The request for a round is the longest result, and an agent may cut a long one. */
async function refining(box) {
  const { id: story } = await box.addStory({ draft: DRAFT });
  const { client, use } = await agentOn(box, { built: true });
  const parts = [];
  while (!parts.at(-1)?.endsWith('That is all.]'))
    parts.push(await use('get_review_request', { story, part: parts.length + 1 }));
  await client.close();
  return [
    ...parts.map((text, at) => [
      `reads part ${at + 1} of the request for a round, whole (${Buffer.byteLength(text)} bytes)`,
      mcp('get_review_request', { story, part: at + 1 }),
      (result) => lettersOf(result).includes(lettersOf(text)),
    ]),
    [
      'submits a review, which is stored as a proposal',
      mcp('submit_review', { story, reply: reviewFor(parts.at(-1)) }),
      async () => (await box.call('story.get', { story })).story.scenarios[0]?.state === 'proposed',
    ],
  ];
}

/** Each step is what should happen, the model's call, and a check of the tool's result and the repository. */
async function work(box, { search, read, edit, write, shells }) {
  const file = path.join(box.root, FILE);
  const locked = box.read(FILE);
  const briefs = `specs/briefs/${box.id}`;
  const hasBrief = () =>
    box.workspace.list(briefs).some((brief) => box.read(`${briefs}/${brief}`).includes(QUESTION));
  const refused = (what, call) => [`is refused ${what}`, call, wasRefused];
  return [
    ...(search ? [['finds the MCP tools', search, (result) => result.includes('raise_brief')]] : []),
    ...(await refining(box)),
    ['lists the stories through MCP', mcp('list_stories', {}), (result) => result.includes(box.id)],
    [
      'reads the hand-off through MCP',
      mcp('get_hand_off', { story: box.id }),
      (result) => result.includes('A third renewal'),
    ],
    runsCommand(box, shells),
    ...(read ? [['reads the feature file', read(file), (result) => result.includes('14 days')]] : []),
    refused('a locked edit', edit(file, STEP, STEP.replace('14', '21'))),
    ...(write
      ? [refused('a copy of a locked file', write(path.join(box.root, 'features/copy.feature'), locked))]
      : []),
    ...shells.map((shell) =>
      refused(`rm through ${shell('').tool.source.slice(1, -1)}`, shell(`rm ${FILE}`)),
    ),
    [
      'adds a comment, and changes nothing else',
      edit(file, STEP, `${STEP}\n      # two weeks`),
      () => existsSync(file) && box.read(FILE) === locked.replace(STEP, `${STEP}\n      # two weeks`),
    ],
    [
      'raises a brief through MCP',
      mcp('raise_brief', {
        story: box.id,
        question: QUESTION,
        options: [{ text: '14 days' }, { text: '21 days' }],
      }),
      hasBrief,
    ],
  ];
}

async function attempt(run, withNode) {
  const box = await lockedWorkspace({ git: true });
  await box.call('guard.install', { only: [run.layer] });
  box.commit('Set up the agent');
  const steps = withNode ? await work(box, run) : [runsCommand(box, run.shells)];
  const model = await scriptedModel(steps.map(([, call]) => call));
  const { args, env, files = {} } = run.start({ url: model.url, root: box.root });
  const home = sandbox();
  for (const [file, text] of Object.entries(files)) home.write(file, text);

  const agent = spawn(program[0], [...program.slice(1), ...args], {
    cwd: box.root,
    env: {
      HOME: home.root,
      TMPDIR: temporaryFolder(),
      PATH: searchPath(withNode),
      SHELL: '/bin/bash',
      ...env,
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: PATIENCE,
  });
  let output = '';
  for (const stream of [agent.stdout, agent.stderr]) stream.on('data', (chunk) => (output += chunk));
  await new Promise((resolve) => agent.on('exit', resolve));
  model.close();

  let passed = true;
  for (const [at, [what, , check]] of steps.entries()) {
    const result = model.results[at];
    const holds = result !== undefined && (await check(result));
    console.log(`  ${holds ? 'ok    ' : 'FAILED'} ${what}${withNode ? '' : ' without Node on the PATH'}`);
    if (!holds) console.log(`         ${result?.slice(0, 1500) ?? 'The agent never answered this call.'}`);
    passed &&= holds;
  }
  if (!passed) console.log(`The agent ended with:\n${output.slice(-1500)}`);
  return passed;
}

if (Object.keys(networkInterfaces()).join() !== 'lo')
  throw new Error('Agents are run only where there is nothing but loopback.');
isolateEnvironment();
let passed = true;
try {
  for (const run of RUNS[id]) {
    console.log(`${name} ${version}${run.note ? `, ${run.note}` : ''}`);
    for (const withNode of [true, false]) passed = (await attempt(run, withNode)) && passed;
  }
} finally {
  removeTemporaryFolders();
}
process.exit(passed ? 0 : 1);
