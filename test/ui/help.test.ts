import { expect, test } from 'vitest';
import { defineProgram } from '../../installer/commands/definitions.ts';
import { sandbox } from '../support/sandbox.ts';

const program = defineProgram(async () => {});

function helpOf(command) {
  let text = '';
  command.configureOutput({ writeOut: (more) => (text += more), getOutHelpWidth: () => 80 }).outputHelp();
  return text;
}

test('every help fits 80 columns', () => {
  const lines = [program, ...program.commands].flatMap((command) => helpOf(command).split('\n'));
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test('the help puts each command under a job, on one line', () => {
  const { code, stdout } = sandbox().dotrig('--help');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Take changes back:\n {2}undo .*\n {2}uninstall .*\n\n/m);
  expect(stdout).not.toMatch(/^Commands:|^ {3}|completion-names/m);
});

test.each([
  ['docter', /no command named "docter"\n {2}→ The commands are install, .*doctor/],
  ['status --dif', /unknown option '--dif'\n {2}→ Did you mean --diff\? The flags of status are --client, --diff/],
  ['explain', /missing required argument .*\n {2}→ `dotrig explain --help`/],
])('`dotrig %s` names the mistake and a next step', (line, message) => {
  expect(sandbox().dotrig(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});
