import { describe, expect, test } from 'vitest';
import { CLI, sandbox } from './support/sandbox.ts';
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
];

/** The real `dotrig` while the shell starts. After that it only shows its arguments. */
const STAND_IN = `#!/bin/sh
[ -z "$LOADED" ] && exec node '${CLI}' "$@"
echo "got[$*]"
`;

async function completeIn(shell, lines, load = SHELLS[shell].load) {
  const box = sandbox({
    'bin/dotrig': { text: STAND_IN, mode: '755' },
    [`home/${SHELLS[shell].file}`]: `${load}\n${SHELLS[shell].prompt}\nexport LOADED=1\n`,
    // fish would otherwise start indexing the manual pages in the background.
    'home/.local/share/fish/generated_completions/.keep': '',
    'home/kit/.keep': '',
    'repo/my project/.keep': '',
    'repo/my.txt': '',
    'repo/notes.md': '',
  });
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
  expect(await completeIn('zsh', ['doc\t--str\t'], load)).toEqual(['doctor --strict']);
});

test('an unknown shell is a usage error that names the known ones', () => {
  const { code, stderr } = sandbox().dotrig('completion tcsh');
  expect(code).toBe(2);
  expect(stderr).toContain('bash, zsh, fish');
});
