import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { AfterAll, BeforeAll, setDefaultTimeout, setWorldConstructor } from '@cucumber/cucumber';
import { isolateEnvironment, removeTemporaryFolders, sandbox } from '../../tests/support/sandbox';

/** A git repository, and the people who work in it through the built command. */
class Team {
  box = sandbox();
  /** The id of the story in hand. */
  story;
  /** Its feature file. */
  file;
  /** How the last command that was allowed to fail ended. */
  last;

  async attempt(args, options) {
    return (this.last = await this.box.amigos(args, options));
  }

  /** Runs a command that must succeed, and gives its JSON. */
  async amigos(args, options) {
    const { status, stdout, stderr } = await this.box.amigos([...args, '--json'], options);
    assert.equal(status, 0, `amigos ${args.join(' ')}: ${stderr}${stdout}`);
    return JSON.parse(stdout);
  }

  /** Runs another program in the repository. */
  run(program, args, input) {
    const options = { cwd: this.box.root, env: this.box.env(), input, encoding: 'utf8' };
    return (this.last = spawnSync(program, args, options));
  }

  commitAll() {
    this.box.git('add', '-A');
    this.box.git('commit', '-m', 'Work');
  }
}

setWorldConstructor(Team);
setDefaultTimeout(120_000);
BeforeAll(isolateEnvironment);
AfterAll(removeTemporaryFolders);
