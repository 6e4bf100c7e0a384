// What the text of a skill or a command refers to.
import { markdown } from './build.ts';

const prompt = (body, path = 'home/.claude/skills/s/SKILL.md', fields = '') => ({
  [path]: markdown(`description: Does it${fields}`, body),
});
const fenced = (code, language = 'bash') => `\`\`\`${language}\n${code}\n\`\`\``;
const OWN_SCRIPTS = { 'home/.claude/skills/s/scripts/there.py': '' };
const SHARED = 'home/.agents/skills/s/SKILL.md';
const LINKED = { 'home/.agents/skills/s': { link: '../../.claude/skills/s' } };
const IN_PROJECT = 'repo/.agents/skills/s/SKILL.md';

export const PROMPT_BODY_CASES = [
  [
    'a missing script in a block of code',
    prompt(fenced('python3 "$HOME/.claude/scripts/report.py" --all')),
    'prompt-script-missing',
  ],
  [
    "a project's missing script",
    prompt('Run `.claude/scripts/report.sh`.', 'repo/.claude/commands/c.md'),
    'prompt-script-missing',
  ],
  [
    "a skill's own missing script",
    { ...prompt('Run `python scripts/report.py`.'), ...OWN_SCRIPTS },
    'prompt-script-missing',
  ],
  ...[
    'cd backend && python scripts/migrate.py',
    'uv run --directory backend python scripts/migrate.py',
    'docker compose exec web python scripts/migrate.py',
    '# From the repository root\npython scripts/migrate.py',
  ].map((code) => [`a script from elsewhere: ${code}`, { ...prompt(fenced(code)), ...OWN_SCRIPTS }]),
  ["a skill's own script", { ...prompt('Run `python scripts/there.py`.'), ...OWN_SCRIPTS }],
  [
    'a script of whichever project',
    prompt('Run `bash scripts/build.sh`, `bash ./scripts/report.sh`, and `bash .claude/report.sh`.'),
  ],
  ['a script that may be missing', prompt('If it exists, run `bash ~/.claude/scripts/report.sh`.')],
  [
    'a second path to a script that is there',
    { ...prompt(fenced('python scripts/there.py\npython ~/.claude/there.py')), ...OWN_SCRIPTS },
  ],
  ['a script that is an example', prompt('For example, run `bash ~/.claude/scripts/report.sh`.')],
  ['a script that the skill writes', prompt(fenced('cat > ~/.claude/report.sh <<EOF\nEOF\nbash ~/.claude/report.sh'))],
  ['$1 in a function', prompt(fenced('function greet {\n  echo "$1"\n}'))],
  ['$1 in SQL', prompt(fenced('SELECT * FROM t WHERE id = $1', 'sql'))],
  ['$1 in a plain command', prompt(fenced('gh issue view $1')), 'argument-numbering'],
  [
    '$1 in a function of a skill with arguments',
    prompt(fenced('greet() { echo "$1"; }'), undefined, '\nargument-hint: who'),
    'argument-numbering',
  ],
  [
    'a link to a folder that a set-up step fills',
    { 'repo/.claude/skills/s': { link: '../../vendor/s' }, 'repo/.gitignore': '/vendor/\n' },
  ],
  [
    'a link to a folder that git would hold',
    { 'repo/.claude/skills': { link: '../.agents/skills' }, 'repo/.gitignore': 'dist\n' },
    'link-dangling',
  ],
  ...[undefined, SHARED].flatMap((path) => [
    ...[
      'Run `python scripts/extract.py FILE`.',
      'Run `uv run {baseDir}/scripts/build.py`.',
      'Use the bundled script on the project: run `./scripts/check.sh`.',
      'Run `bash ~/.codex/scripts/report.sh`.',
    ].map((body) => [`${path ? 'Codex' : 'Claude Code'}: ${body}`, prompt(body, path), 'prompt-script-missing']),
    ...[
      "Run the project's `scripts/extract.py`.",
      'Go to the repository root. Run `python scripts/extract.py`.',
      'Run `cd web`, and run `node scripts/extract.js`.',
    ].map((body) => [`${path ? 'Codex' : 'Claude Code'}: ${body}`, prompt(body, path)]),
  ]),
  ['a script that this project has', { ...prompt('Run `python scripts/extract.py`.'), 'repo/scripts/extract.py': '' }],
  [
    "a script that neither a project's skill nor the project has",
    prompt('Run `./scripts/build.sh`.', IN_PROJECT),
    'prompt-script-missing',
  ],
  [
    "a project's skill with the project's script",
    { ...prompt('Run `./scripts/build.sh`.', IN_PROJECT), 'repo/scripts/build.sh': '' },
  ],
  [
    'a missing script in two spellings',
    { ...prompt('Run `python ${CLAUDE_SKILL_DIR}/scripts/a.py`, or run `scripts/a.py`.'), ...OWN_SCRIPTS },
    'skill-file-missing',
  ],
  [
    'a missing script of a skill that both clients load',
    { ...prompt('Run `python scripts/extract.py`.'), ...LINKED },
    'prompt-script-missing',
  ],
  [
    'a huge skill that both clients load',
    { 'home/.claude/skills/s/SKILL.md': { text: '', padTo: 5 << 20 }, ...LINKED },
    'file-unreadable',
  ],
];
