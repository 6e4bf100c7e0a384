// What explain says of a call, put to the clients. Each run of a client tries 25 calls under one set of rules.

import { expect, test } from 'vitest';
import { claudeTrial, codexTrial, FILES } from '../explain/generated-calls.ts';
import { CODEX_RULES, explain, PROJECT, sampled, trusted, USER } from '../explain/support.ts';
import { claude, codex, codexShell } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

const REFUSAL =
  /has been denied|denied by your|Read deny rule|No such tool available|denied access|blocked by permission rules/;

/** In print mode the client refuses what it would ask about, and says whether a rule made it. */
async function fatesIn(box, calls) {
  const { stdout } = await claude(box, { calls });
  const events = stdout.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
  const results = events.flatMap(({ type, message }) => (type === 'user' ? message.content : []));
  return calls.map((_call, index) => {
    const isThis = ({ tool_use_id }) => tool_use_id === `toolu_${index + 1}`;
    if (REFUSAL.test(JSON.stringify(results.find(isThis).content))) return 'denied';
    const asked = events.find((event) => event.subtype === 'permission_denied' && isThis(event));
    if (!asked) return 'ran';
    return asked.decision_reason_type === 'rule' ? 'asked for a rule' : 'asked';
  });
}

function possibleFates({ decision, outcome }) {
  if (decision === 'default') return { runs: ['ran'], asks: ['asked'], 'client-decides': ['ran', 'asked'] }[outcome];
  return { allow: ['ran'], ask: ['asked for a rule', 'asked'], deny: ['denied'] }[decision];
}

const inputOf = {
  Bash: (command) => ({ command }),
  Read: (file_path) => ({ file_path }),
  Write: (file_path) => ({ file_path, content: 'x' }),
};

test.each(sampled(claudeTrial, 16))('Claude Code treats 25 calls as explain says, under rules %#', async (trial) => {
  const box = sandbox({
    ...FILES,
    [USER]: { json: { permissions: { ...trial.user, defaultMode: trial.mode } } },
    [PROJECT]: { json: { permissions: trial.project } },
  });
  if (trial.isTrusted) box.write(trusted(box));
  const calls = trial.calls.map(([tool, input]) => [tool, tool === 'Bash' ? input : box.path(input)]);
  const reports = await Promise.all(calls.map(([tool, input]) => explain(box, `${tool}(${input})`)));
  const fates = await fatesIn(
    box,
    calls.map(([name, input]) => ({ name, input: inputOf[name](input) })),
  );
  const wrong = reports.flatMap((report, index) =>
    possibleFates(report).includes(fates[index])
      ? []
      : `${report.call}: ${report.decision} by ${report.rule}, ${report.outcome}, but ${fates[index]}`,
  );
  expect(wrong, JSON.stringify([trial.mode, trial.isTrusted, trial.user, trial.project])).toEqual([]);
  expect(reports.filter(({ outcome }) => outcome === 'client-decides').length).toBeLessThan(9);
});

test('the rules that explain proposes make Claude Code run the calls', async () => {
  const box = sandbox({ ...FILES, [USER]: { json: { permissions: { defaultMode: 'default' } } } });
  const commands = [
    './tool a && ./other "b c"',
    './tool *.txt | ./other',
    './tool "x(1)"',
    './tool > log',
    'cat ../out/a.txt',
    './tool $(echo x)',
  ];
  const calls = commands.map((command) => ({ name: 'Bash', input: { command } }));
  expect(await fatesIn(box, calls)).toEqual(calls.map(() => 'asked'));
  const reports = await Promise.all(commands.map((command) => explain(box, `Bash(${command})`)));
  const allow = reports.flatMap(({ change }) => change.add.map(({ rule }) => rule));
  box.write({ [USER]: { json: { permissions: { defaultMode: 'default', allow } } } });
  expect(await fatesIn(box, calls)).toEqual(calls.map(() => 'ran'));
});

test('Claude Code matches domains and skills as explain says', async () => {
  const hosts = 'a.invalid x.a.invalid A.invalid:81 b.invalid x.y.b.invalid c.invalid c.x.invalid d.invalid'.split(' ');
  const skills = ['ship', 'shipping', 'test', 'tidy'];
  const deny = [
    ...['a.invalid', '*.b.invalid', 'c.*', 'https://d.invalid'].map((domain) => `WebFetch(domain:${domain})`),
    ...['ship', 'te*', 'ti:*'].map((name) => `Skill(${name})`),
  ];
  const box = sandbox({
    [USER]: { json: { permissions: { deny, defaultMode: 'default' } } },
    ...Object.fromEntries(
      skills.map((name) => [`home/.claude/skills/${name}/SKILL.md`, '---\ndescription: x\n---\nx\n']),
    ),
  });
  const fates = await fatesIn(box, [
    ...hosts.map((host) => ({ name: 'WebFetch', input: { url: `https://${host}/`, prompt: 'x' } })),
    ...skills.map((skill) => ({ name: 'Skill', input: { skill } })),
  ]);
  const questions = [...hosts.map((host) => `WebFetch(https://${host}/)`), ...skills.map((name) => `Skill(${name})`)];
  const reports = await Promise.all(questions.map((question) => explain(box, question)));
  expect(reports.map(({ decision }) => decision === 'deny')).toEqual(fates.map((fate) => fate === 'denied'));
});

test.each(sampled(codexTrial, 8))(
  'Codex treats 25 commands as explain says, under rules %#',
  async ({ rules, commands }) => {
    const config = 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n';
    const box = sandbox({ ...FILES, [CODEX_RULES]: rules.join(''), 'home/.codex/config.toml': config });
    const reports = await Promise.all(commands.map((command) => explain(box, `Bash(${command})`, 'codex')));
    const { requests } = await codex(box, { calls: commands.map(codexShell) });
    const outputs = requests.at(-1).input.filter(({ type }) => type === 'function_call_output');
    const fateOf = ({ output }) =>
      /policy forbids/.test(output) ? 'deny' : /required by policy/.test(output) ? 'ask' : 'ran';
    const said = reports.map(({ call, decision }) => [call, ['deny', 'ask'].includes(decision) ? decision : 'ran']);
    expect(said, rules.join('')).toEqual(outputs.map((output, index) => [reports[index].call, fateOf(output)]));
  },
);
