import { pathToFileURL } from 'node:url';
import { agent, hookGroup, skill } from './homes.ts';

export const TOKEN = ['ghp', 'x7Kq'.repeat(9)].join('_');

export const KIT = {
  'claude/CLAUDE.md': 'MARK_KIT_INSTRUCTIONS\n',
  'claude/agents/helper.md': agent('helper'),
  'claude/agents/retiring.md': agent('retiring'),
  'claude/commands/git/sync.md': 'Sync $ARGUMENTS.\n',
  'claude/skills/tidy/SKILL.md': skill('tidy'),
  'claude/hooks/greet.sh': { text: '#!/bin/sh\necho MARK_GREETING\n', mode: '755' },
  'claude/settings.json': {
    json: {
      model: 'sonnet',
      permissions: { allow: ['Bash(make *)'] },
      hooks: { SessionStart: [hookGroup('~/.claude/hooks/greet.sh')] },
    },
  },
  'claude/mcp.json': {
    json: { mcpServers: { notes: { command: 'true', args: ['${HOME}/notes'], env: { KEY: '${KEY}' } } } },
  },
  'codex/config.toml': 'model = "gpt-6.3-astra"\n',
};

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [`${folder}/${name}`, file]));

export function commitAll(box, folder, message = 'Change the kit') {
  if (!box.exists(`${folder}/.git`)) box.git('init --quiet', folder);
  box.git('add --all', folder);
  box.git(['commit', '--quiet', '--message', message], folder);
  return pathToFileURL(box.path(folder)).href;
}

/** A machine with a set-up of its own, secrets, machine state and absolute paths included. */
export function ownSetUp(home) {
  return under('home', {
    '.claude/CLAUDE.md': `MARK_OWN_CLAUDE\n@docs/style.md\nNotes are in ${home}/notes.\n`,
    '.claude/docs/style.md': 'MARK_OWN_IMPORT\n',
    '.claude/agents/helper.md': { text: agent('helper'), mode: '600' },
    '.claude/agents/leaky.md': agent('leaky', `Use ${TOKEN}.`),
    '.claude/commands/git/sync.md': 'Sync $ARGUMENTS.\n',
    '.claude/rules/tests.md': 'MARK_OWN_RULE\n',
    '.claude/output-styles/terse.md': '---\nname: Terse\n---\nFew words.\n',
    '.claude/skills/tidy': { link: '../../.agents/skills/tidy' },
    '.claude/hooks/greet.sh': { text: `#!/bin/sh\ntest -d '${home}' && echo MARK_GREETING\n`, mode: '755' },
    '.claude/line.sh': { text: '#!/bin/sh\necho line\n', mode: '755' },
    '.claude/settings.local.json': '{}\n',
    '.claude/.credentials.json': { text: `{"token":"${TOKEN}"}`, mode: '600' },
    '.claude/settings.json': {
      json: {
        model: 'haiku',
        env: { EDITOR: 'vi', GITHUB_TOKEN: TOKEN, NOTES: `${home}/notes` },
        permissions: { deny: [`Read(/${home}/private/**)`] },
        hooks: { SessionStart: [hookGroup(`${home}/.claude/hooks/greet.sh`)] },
        statusLine: { type: 'command', command: 'sh ~/.claude/line.sh' },
      },
    },
    '.claude.json': {
      mode: '600',
      json: {
        userID: 'MARK_ACCOUNT',
        mcpServers: {
          notes: { type: 'stdio', command: 'true', args: [`${home}/notes`] },
          forge: { type: 'stdio', command: 'true', env: { LEVEL: 'low', TOKEN } },
          flagged: { type: 'stdio', command: 'true', args: ['--api-key', 'hunter2hunter2'] },
        },
      },
    },
    '.agents/skills/tidy/SKILL.md': skill('tidy'),
    '.codex/AGENTS.md': 'MARK_OWN_CODEX\n',
    '.codex/agents/scout.toml': 'name = "scout"\ndescription = "Looks around"\ndeveloper_instructions = "Look."\n',
    '.codex/rules/default.rules': 'prefix_rule(pattern = ["shred"], decision = "forbidden")\n',
    '.codex/fast.config.toml': 'model = "gpt-6-luna"\n',
    '.codex/hooks.json': { json: { hooks: { Stop: [hookGroup(`${home}/bin/done`)] } } },
    '.codex/config.toml': `model = "gpt-6-luna"\n\n[projects."${home}/app"]\ntrust_level = "trusted"\n\n[hooks.state."${home}/.codex/hooks.json:stop:0:0"]\ntrusted_hash = "sha256:0"\n`,
  });
}
