import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import {
  AstBuilder,
  compile,
  GherkinClassicTokenMatcher,
  GherkinInMarkdownTokenMatcher,
  Parser,
} from '@cucumber/gherkin';
import { readStory, updateStory } from '../../core/story/story-store';
import { memorySecrets } from '../../core/workspace/host';
import { PRODUCT } from './sandbox';
import { readyStory, testWorkspace } from './workspace';

export const FILE = 'features/renew-a-loan.feature';

/** A user whose key is in a key storage, so that signing needs no passphrase. */
export function user(root) {
  return testWorkspace({
    root,
    host: { secrets: { ...memorySecrets(), protection: async () => 'keyring' } },
  });
}

/** The gate settings under which descriptions and rules are held, as in a new workspace. */
export const HELD = { paths: { prose: ['**/*.feature'] } };

/** The verdict of the gate script of release 0.1.0. */
export function releasedGate({ root }) {
  const script = path.join(PRODUCT, 'tests/fixtures/release-0.1.0/gate.cjs');
  return JSON.parse(
    spawnSync(process.execPath, [script, 'verify', '--json'], { cwd: root, encoding: 'utf8' }).stdout,
  );
}

/** A workspace with the short ways that tests of the gate need. A new one states no gate settings, as those of 0.1.0. */
export async function gateWorkspace(root) {
  const box = await user(root);
  if (!root) await box.workspace.write([box.workspace.sectionChange('gate', undefined)]);
  const verify = (options = {}) => box.call('lock.verify', options);
  return {
    ...box,
    verify,
    kinds: async (options) => (await verify(options)).problems.map(({ kind }) => kind),
    story: (id) => readStory(box.workspace, id),
    change: (id, change) => updateStory(box.workspace, id, change),
    bytes: (file) => readFileSync(path.join(box.root, file)),
    remove: (file) => rmSync(path.join(box.root, file), { recursive: true }),
    edit(file, from, to) {
      const text = box.read(file);
      if (text.replace(from, to) === text) throw new Error(`${file} does not hold ${from}:\n${text}`);
      box.write(file, text.replace(from, to));
    },
    commit(message = 'Change') {
      box.git('add', '-A');
      box.git('commit', '-qm', message);
    },
    /** Rewords scenarios in the working story, then approves and exports that. */
    async amend(story, from, to) {
      await updateStory(box.workspace, story, ({ scenarios }) => {
        for (const scenario of scenarios) scenario.gherkin = scenario.gherkin.replace(from, to);
      });
      await box.call('lock.approve', { story, reason: 'The policy changed' });
      await box.call('lock.export', {});
    },
  };
}

/** A workspace whose one story is approved and exported to FILE. */
export async function lockedWorkspace({ gate, signed, git, fields } = {}) {
  const box = await gateWorkspace();
  if (gate) await box.call('lock.saveSettings', { gate });
  if (signed) await box.call('lock.createKey', {});
  const { id, scenarios } = await box.addStory({ ...readyStory(), ...fields });
  await box.call('lock.approve', { story: id });
  await box.call('lock.export', {});
  if (git) {
    box.git('init', '-q');
    box.commit('Lock the story');
  }
  return { ...box, id, scenarios: scenarios.map((scenario) => scenario.id) };
}

/** What a runner would run, by Cucumber's own compiler, less places and the tags that `ignored` matches. */
export function picklesOf(text, ignored = /^$/, file = '', spoken = 'en') {
  const newId = () => '';
  const Matcher = file.endsWith('.md') ? GherkinInMarkdownTokenMatcher : GherkinClassicTokenMatcher;
  const document = new Parser(new AstBuilder(newId), new Matcher(spoken)).parse(text);
  return compile(document, '', newId).map(({ name, language, steps, tags }) => ({
    name,
    language,
    steps: steps.map(({ text: step, type, argument }) => ({ step, type, argument })),
    tags: [...new Set(tags.map((tag) => tag.name))].filter((tag) => !ignored.test(tag)).sort(),
  }));
}

export const ID_TAG = /^@(story|scn)-/;

export function withoutIdLines(text) {
  return text.replace(/^(\uFEFF?)[ \t]*(`?)@(story|scn)-\w+\2\r?\n/gm, '$1');
}

/** A team's own file, with most of what Gherkin offers. */
export const SUITE = `# The till's rules.
@till
Feature: Checkout
  Shoppers pay for a basket.

    - indented prose

  Background: A shop
    Given a shop with these prices
      | item  | price |
      | apple |     2 |
      | pear  |     3 |

  # The usual case.
  @smoke @fast
  Scenario: Paying by card
    Nothing is declined here.
    Given a basket with 1 apple
    # The terminal is simulated.
    When the shopper pays by card
    Then the receipt reads
      """markdown
      # Receipt

        apple 2
      """

  @vat
  Rule: Discounts never go below zero

    Background:
      Given a voucher

    Scenario Outline: A voucher for <voucher>
      Given a basket worth <worth>
      When the shopper redeems <voucher>
      Then the total is <total>

      @slow
      Examples: Small
        | worth | voucher | total |
        | 10    | 3       | 7     |
        # The edge.
        | 10    | 10      | 0     |

      Examples: Large
        | worth | voucher | total |
        | 10    | 30      | 0     |

    Scenario: No voucher
      When the shopper pays
      Then the total is 5
`;
export const SUITE_FILE = 'features/checkout.feature';

export async function adoptedWorkspace({ gate = HELD, text = SUITE } = {}) {
  const box = await gateWorkspace();
  if (gate) await box.call('lock.saveSettings', { gate });
  box.write(SUITE_FILE, text);
  const { stories } = await box.call('lock.adopt', {});
  return { ...box, id: stories[0].id, locked: box.read(SUITE_FILE) };
}
