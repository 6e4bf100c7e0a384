import { beforeAll, describe, expect, test } from 'vitest';
import { agent, skill, succeed } from './support/homes.ts';
import { CLI, sandbox } from './support/sandbox.ts';
import { add } from './support/sources.ts';
import { terminal } from './support/terminal.ts';

/** Each shell's start-up file loads the script as `dotrig completion --help` says to. */
const SHELLS = {
  bash: { file: '.bashrc', load: 'eval "$(dotrig completion bash)"', prompt: "PS1='ready> '" },
  zsh: { file: '.zshrc', load: 'eval "$(dotrig completion zsh)"', prompt: "PS1='ready> '" },
  fish: {
    file: '.config/fish/config.fish',
    load: 'dotrig completion fish | source',
    prompt: "function fish_prompt; echo 'ready> '; end; set fish_autosuggestion_enabled 0",
  },
};

const COMPLETIONS = [
  ['doc\t', 'doctor'],
  ['doctor --str\t', 'doctor --strict'],
  ['status --str\t', 'status --str'],
  ['--dry\t', '--dry-run'],
  ['--yes --on-conflict r\t', '--yes --on-conflict replace'],
  ['install --codex-sandbox=w\t', 'install --codex-sandbox=workspace-write'],
  ['install --client claude,co\t', 'install --client claude,codex'],
  ['install --skip ag\t', 'install --skip agents'],
  ['adopt kit --only=agents,ho\t', 'adopt kit --only=agents,hooks'],
  ['install --codex-model no\t', 'install --codex-model no'],
  ['doctor --fix my\t', 'doctor --fix my project/'],
  ['install --from ~/k\t', 'install --from HOME/kit/'],
  ['memory --read no\t', 'memory --read notes.md'],
  ['bootstrap no\t', 'bootstrap no'],
  ['run -- --pi\t', 'run -- --pi'],
  ['completion z\t', 'completion zsh'],
  ['hel\tboo\t', 'help bootstrap'],
  ['add my\t', 'add my project/'],
  ['remove te\t', 'remove team'],
  ['update --yes te\t', 'update --yes team'],
  ['disable hooks/no\tskills/pd\t', 'disable hooks/notify skills/pdf'],
  ['enable agents/sc\t', 'enable agents/scout'],
  ['install --skip agents,skills/pd\t', 'install --skip agents,skills/pdf'],
  ['--only=agents/sc\t', '--only=agents/scout'],
  ['install --reset lang\t', 'install --reset language'],
  ['adopt --only commands/sta\t', 'adopt --only commands/standup'],
  ['undo \t', 'undo 2'],
];

/** The real `dotrig` for completion. Any other command only shows its arguments. */
const STAND_IN = `#!/bin/sh
[ -z "$LOADED" ] || [ "$1" = completion-names ] && exec node '${CLI}' "$@"
echo "got[$*]"
`;

let box;

beforeAll(() => {
  box = sandbox({
    'bin/dotrig': { text: STAND_IN, mode: '755' },
    // fish would otherwise start indexing the manual pages in the background.
    'home/.local/share/fish/generated_completions/.keep': '',
    'home/kit/claude/agents/scout.md': agent('scout'),
    'home/kit/claude/agents/$(echo run).md': agent('odd'),
    'home/kit/claude/agents/t\t\n$(echo run too)\n.md': agent('lines'),
    'home/kit/claude/settings.json': { json: { language: 'Dutch' } },
    'home/.claude/commands/standup.md': 'Write a note.\n',
    'team/skills/pdf/SKILL.md': skill('pdf'),
    'repo/my project/.keep': '',
    'repo/my.txt': '',
    'repo/notes.md': '',
  });
  succeed(box, 'install --yes --from ~/kit');
  add(box, box.path('team'));
  // With one change left, Tab has a single number to offer.
  box.remove('home/.local/state/dotrig/journal/1');
});

async function completeIn(shell, lines, load = SHELLS[shell].load) {
  box.write({ [`home/${SHELLS[shell].file}`]: `${load}\n${SHELLS[shell].prompt}\nexport LOADED=1\n` });
  const env = { PATH: `${box.path('bin')}:${box.env().PATH}` };
  const session = terminal(box, [], { program: [shell, '-i'], env, columns: 200 });
  await session.waitFor('ready>');
  const results = [];
  for (const line of lines) {
    session.send(`dotrig ${line}\r`);
    await session.waitFor(/got\[.*\][^]*ready>/);
    const [, typed] = [...session.raw().matchAll(/got\[(.*?)\]/g)].at(-1);
    results.push(typed.replace(box.home, 'HOME'));
  }
  return results;
}

// zsh takes the slash after a folder back when the line ends there.
const withoutSlash = (line) => line.replace(/\/$/, '');

const lacks = (shell) => sandbox().spawn('sh', ['-c', `command -v ${shell}`]).code !== 0;

describe.each(Object.keys(SHELLS))('%s', (shell) => {
  test.skipIf(lacks(shell))('Tab completes', async () => {
    expect(sandbox().dotrig('completion --help').stdout).toContain(SHELLS[shell].load);
    const results = await completeIn(
      shell,
      COMPLETIONS.map(([keys]) => keys),
    );
    expect(results.map(withoutSlash)).toEqual(COMPLETIONS.map(([, line]) => withoutSlash(line)));
  });
});

test.skipIf(lacks('zsh'))('zsh also loads the script from its function path', async () => {
  const load = 'dotrig completion zsh > ~/kit/_dotrig; fpath+=(~/kit); autoload -Uz compinit; compinit -u';
  expect(await completeIn('zsh', ['remove te\t', 'doc\t--str\t'], load)).toEqual(['remove team', 'doctor --strict']);
});

test('a name that a shell would expand is not offered', () => {
  expect(box.report('status').items.map(({ item }) => item)).toEqual(
    expect.arrayContaining(['agents/$(echo run)', 'agents/t\t\n$(echo run too)\n']),
  );
  expect(box.dotrig('completion-names items').stdout).not.toContain('echo run');
});

test('damaged state gives no error in the prompt', () => {
  const damaged = sandbox({ 'home/.config/dotrig/sources.toml': '[broken' });
  expect(damaged.dotrig('completion-names sources')).toMatchObject({ code: 0, output: '' });
  expect(damaged.dotrig('completion-names items').stdout).toContain('agents\n');
});

test('an unknown shell is a usage error that names the known ones', () => {
  const { code, stderr } = sandbox().dotrig('completion tcsh');
  expect(code).toBe(2);
  expect(stderr).toContain('bash, zsh, fish');
});
