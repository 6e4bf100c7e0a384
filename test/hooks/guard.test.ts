import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TooComplex } from '../../installer/hooks/shell/scope.ts';
import { readProjectOptions, readUserOptions } from '../../installer/options/hooks.ts';
import { sweep } from '../support/sweeps.ts';
import { bash, patch, write } from './hook.ts';
import { APP, CONFIG, commitAll, machine, readCommands } from './machine.ts';

const PROJECT_CONFIG = `${APP}/.dotrig.toml`;
const commands = readCommands('commands.txt');

describe('commands', () => {
  const { box, verdict } = machine({
    'home/.ssh/config': '',
    'home/.kube/config': '',
    'home/.azure': { link: 'dotfiles/azure' },
    'home/dotfiles/azure/token': '',
    'home/work/other/.git/HEAD': 'ref: refs/heads/main\n',
    'home/work/app/.env': 'A=1\n',
    'home/work/app/.env.example': 'A=\n',
    'home/work/app/src/a.ts': '',
    'home/work/app/certs/server.key': '',
    'home/work/app/packages/api/package.json': '{}',
    'home/work/app/python/.env/pyvenv.cfg': '',
    'home/work/app/links/settings': { link: '../.env' },
    'home/work/app/links/dangling': { link: '../.env.missing' },
    'home/work/app/links/keys': { link: '../../../.ssh' },
    'home/work/app/links/home': { link: '../../..' },
    'home/work/app/README.md': '',
    'home/work/app/.gitignore': '.env\n',
  });
  commitAll(box, APP);
  box.write({ [`${APP}/README.md`]: 'edited', [`${APP}/notes.md`]: 'new' });

  test.each(commands)('%s: %j', (expected, command) => {
    expect(verdict(bash(command))).toBe(expected);
  });

  sweep('a denied command is still denied inside any wrapping', { full: 1000, sample: 100 }, (numRuns) => {
    const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
    const wrappings = fc.constantFrom(
      (text) => `sudo bash -c ${quote(text)}`,
      (text) => `eval ${quote(text)}`,
      (text) => `if true; then\n${text}\nfi`,
      (text) => `echo "$(\n${text}\n)"`,
      (text) => `npm test && {\n${text}\n} 2>&1 | tail`,
    );
    const denied = commands.filter(([expected, command]) => expected !== 'pass' && !command.includes('unclosed'));
    const property = fc.property(fc.constantFrom(...denied), fc.array(wrappings, { maxLength: 3 }), (row, wraps) => {
      const [expected, command] = row;
      expect(verdict(bash(wraps.reduce((text, wrap) => wrap(text), command)))).toBe(expected);
      expect(verdict(bash(`git commit -m ${quote(command)}`))).toBe('pass');
    });
    fc.assert(property, { seed: 1, numRuns });
  });

  sweep('no jumble of shell syntax crashes the analysis', { full: 6000, sample: 300 }, (numRuns) => {
    const words = new Set(commands.flatMap(([, command]) => command.split(/\s+/)));
    const syntax = '\n \0 \\ \' " ` $ ( ) { } [ ] < > | & ; * ? ~ # = / $( ${ $(( << <( .. \uFDD3 constructor'.split(
      ' ',
    );
    const piece = fc.oneof(fc.constantFrom(...words), fc.constantFrom(...syntax), fc.constant(' '));
    const jumble = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
    const mutated = fc
      .tuple(fc.constantFrom(...commands), fc.nat(60), fc.nat(5), piece)
      .map(([[, command], at, length, insert]) => command.slice(0, at) + insert + command.slice(at + length));
    const property = fc.property(fc.oneof(jumble, mutated), (command) => {
      try {
        expect(verdict(bash(command))).toMatch(/^[a-z-]+$/);
      } catch (error) {
        if (!(error instanceof TooComplex)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns });
  });
});

describe('file tools and patches', () => {
  const { verdict } = machine({ 'home/work/app/notes.txt': { link: '.env' } });
  test.each([
    ['secret-file', write('notes.txt')],
    ['secret-file', write('~/.ssh/config')],
    ['secret-file', { tool_name: 'MultiEdit', tool_input: { file_path: '.env', edits: [] } }],
    ['git-folder', { tool_name: 'NotebookEdit', tool_input: { notebook_path: '.git/a.ipynb' } }],
    ['protected-path', write('~/.config/dotrig/config.toml')],
    ['secret-file', patch('*** Add File: a.txt', '+a', '*** Add File: api/.env', '+A=1')],
    ['secret-file', patch('*** Add File: .env\r', '+A=1\r')],
    ['secret-file', patch('*** Delete File: .env')],
    ['secret-file', patch('*** Update File: a.txt', '*** Move to: .env', '@@', '+a')],
    ['secret-file', patch('*** Update File: .env', '*** Move to: a.txt', '@@', '+a')],
    ['git-folder', patch('*** Update File: .git/config', '@@', '+a')],
    ['pass', patch('*** Add File: notes.md', '+*** Add File: .env', '+rm -rf /')],
    ['pass', patch('*** Update File: notes.md', '@@', ' *** Add File: .env', '+a')],
    ['pass', write('app/[id]/*.tsx')],
    ['pass', { tool_name: 'Read', tool_input: { file_path: '.env' } }],
  ])('%s: %j', (expected, payload) => {
    expect(verdict(payload)).toBe(expected);
  });
});

describe('the project', () => {
  test('is the whole repository when the call comes from a subfolder', () => {
    const { box, app, verdict } = machine({ 'home/work/app/dist/a.js': '' });
    commitAll(box, APP);
    expect(verdict(bash('rm -rf *'), { cwd: `${app}/dist` })).toBe('pass');
    expect(verdict(bash('rm -rf ../*'), { cwd: `${app}/dist` })).toBe('delete-folder');
  });

  test('is the folder that Claude Code names, wherever the shell has gone since', () => {
    const { box, verdict } = machine({ 'home/notes/out/a.txt': '' });
    const session = { cwd: box.path('home/notes/out'), env: { CLAUDE_PROJECT_DIR: box.path('home/notes') } };
    expect(verdict(bash('rm -rf *'), session)).toBe('pass');
    expect(verdict(bash('rm -rf "$CLAUDE_PROJECT_DIR"'), session)).toBe('delete-folder');
  });
});

describe('options', () => {
  test("the user's add paths, branches and exceptions", () => {
    const { verdict } = machine({
      [CONFIG]: `\uFEFF[guard]\r
        protect_paths = ["*.tfstate", "db/migrations/", "~/notes"]\r
        protect_branches = ["release/*"]\r
        allow_paths = [".env.test", "deploy/keys"]\r
        allow_branches = ["master"]\r
        allow_rules = ["discard-work"]`,
    });
    expect(verdict(write('infra/prod.tfstate'))).toBe('protected-path');
    expect(verdict(write('db/migrations/1.sql'))).toBe('protected-path');
    expect(verdict(bash('rm -rf ~/notes'))).toBe('protected-path');
    expect(verdict(bash('rm -rf db'))).toBe('protected-path');
    expect(verdict(write('other/db/migrations/1.sql'))).toBe('pass');
    expect(verdict(bash('git push -f origin release/1'))).toBe('protected-branch');
    expect(verdict(write('api/.env.test'))).toBe('pass');
    expect(verdict(write('deploy/keys/a/server.key'))).toBe('pass');
    expect(verdict(bash('git push -f origin master'))).toBe('pass');
    expect(verdict(bash('git reset --hard'))).toBe('pass');
    expect(verdict(bash('git reset --hard; echo > .env'))).toBe('secret-file');
  });

  test('a rule that is switched off uncovers no listed path', () => {
    const { verdict } = machine({
      [CONFIG]: '[guard]\nprotect_paths = ["~/work/notes"]\nallow_rules = ["delete-folder"]',
    });
    expect(verdict(bash('rm -rf ~/work'))).toBe('protected-path');
  });

  test("a project's can only tighten", () => {
    const { app, verdict } = machine({
      [PROJECT_CONFIG]: `[guard]
        protect_paths = ["generated", "!.env"]
        protect_branches = ["develop", "!main"]
        allow_paths = [".env"]
        allow_rules = ["secret-file"]`,
    });
    expect(verdict(write('generated/a.ts'))).toBe('protected-path');
    expect(verdict(bash('git push origin :develop'))).toBe('protected-branch');
    expect(verdict(bash('git push origin :main'))).toBe('protected-branch');
    expect(verdict(write('.env'))).toBe('secret-file');
    expect(readProjectOptions(app).problems).toHaveLength(2);
  });

  test("a package's count from within that package", () => {
    const { app, verdict } = machine({ 'home/work/app/api/.dotrig.toml': '[guard]\nprotect_paths = ["./schema"]' });
    expect(verdict(write('schema/a.sql'), { cwd: `${app}/api` })).toBe('protected-path');
  });

  test.each([
    ['[guard]\nallow_paths = [".env"', /not valid TOML/],
    ['[guard]\nallow_paths = ".env"', /must be a list/],
    ['[guard]\nallow_path = [".env"]', /allow_path is not an option.*allow_paths/],
    ['[guard]\nallow_rules = ["secrets"]', /switch off secrets.*secret-file/],
    ['guard = true', /must be a table/],
    ['[notify]\nenabled = "no"', /true or false/],
  ])('%j is reported, and the built-in rules stand', (text, message) => {
    const { box, verdict } = machine({ [CONFIG]: text });
    expect(readUserOptions(box.path(CONFIG)).problems).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(verdict(write('.env'))).toBe('secret-file');
    expect(verdict(write('a.txt'))).toBe('pass');
  });
});
