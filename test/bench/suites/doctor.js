import { writeFiles } from '../../support/files.js';
import { plainTree } from './memory.js';

function definitions(count) {
  const files = {};
  for (let index = 0; index < count / 2; index++) {
    const text = `---\nname: item-${index}\ndescription: "Use when: case ${index} comes up"\nmodel: haiku\n---\nDo it.\n`;
    files[`home/.claude/agents/item-${index}.md`] = text;
    files[`home/.claude/skills/item-${index}/SKILL.md`] = text;
  }
  return files;
}

/** Each has a few skills, an agent, a hook and a server, in a marketplace that is a folder. */
function plugins(count) {
  const names = Array.from({ length: count }, (_, index) => `p${index}`);
  const prompt = (name) => `---\nname: ${name}\ndescription: Use when ${name} comes up\n---\nDo it.\n`;
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/stop.sh"' }] }] };
  const filesOf = (name) => ({
    '.claude-plugin/plugin.json': { json: { name } },
    ...Object.fromEntries(['a', 'b', 'c'].map((skill) => [`skills/${skill}/SKILL.md`, prompt(skill)])),
    'agents/helper.md': prompt('helper'),
    'hooks/hooks.json': { json: { hooks } },
    'stop.sh': { text: '#!/bin/sh\n', mode: '755' },
    '.mcp.json': { json: { mcpServers: { [name]: { command: 'sh' } } } },
  });
  const listed = names.map((name) => ({ name, source: `./${name}` }));
  return {
    'home/market/.claude-plugin/marketplace.json': { json: { name: 'm', owner: { name: 'me' }, plugins: listed } },
    'home/.claude/settings.json': {
      json: {
        extraKnownMarketplaces: { m: { source: { source: 'directory', path: '~/market' } } },
        enabledPlugins: Object.fromEntries(names.map((name) => [`${name}@m`, true])),
      },
    },
    ...Object.fromEntries(
      names.flatMap((name) =>
        Object.entries(filesOf(name)).map(([file, content]) => [`home/market/${name}/${file}`, content]),
      ),
    ),
  };
}

/** The root has 20 skills. Each package has instructions, and every fifth has a skill and settings too. */
function monorepo(count) {
  const skill = (folder, name) => [
    `${folder}.claude/skills/${name}/SKILL.md`,
    `---\ndescription: Does ${name}.\n---\nDo it.\n`,
  ];
  const pair = (folder) => [
    [`${folder}AGENTS.md`, `About ${folder}.\n`],
    [`${folder}CLAUDE.md`, { link: 'AGENTS.md' }],
  ];
  const packageFiles = (folder, index) => [
    ...pair(folder),
    ...(index % 5 === 0
      ? [skill(folder, 'own'), [`${folder}.claude/settings.json`, { json: { model: 'haiku' } }]]
      : []),
  ];
  return Object.fromEntries([
    ...pair(''),
    ...Array.from({ length: 20 }, (_, index) => skill('', `s${index}`)),
    ...Array.from({ length: count }, (_, index) => packageFiles(`packages/p${index}/`, index)).flat(),
  ]);
}

export default function* doctor(lab) {
  const empty = lab.place();
  const installed = lab.place();
  installed.once(installed.dotrig('install', ['install', '--yes']));
  yield {
    title: 'Doctor, with no client on PATH',
    entrants: [
      empty.node,
      empty.dotrig('doctor, empty home', ['doctor'], { target: 4, memory: 150 }),
      installed.dotrig('doctor, fresh install', ['doctor'], { target: 4, memory: 150 }),
    ],
  };

  yield {
    title: 'Explain, after a fresh install',
    entrants: [
      installed.node,
      installed.dotrig('a key', ['explain', 'statusLine'], { target: 2.5 }),
      installed.dotrig('a call', ['explain', 'Bash(git push origin main && ls)'], { target: 2.5 }),
    ],
  };

  const wide = plainTree(lab, 20_000);
  const packages = plainTree(lab, 20_000);
  writeFiles(packages.repo, monorepo(100));
  for (const { once, entrant } of [wide, packages]) once(entrant('git', ['git', 'init', '--quiet']));
  yield {
    title: 'Doctor on 20,000 folders',
    rounds: 15,
    entrants: [
      wide.entrant('find', ['find', '.', '-name', 'CLAUDE.md']),
      wide.dotrig('doctor --project', ['doctor', '--project'], { target: 3, memory: 150 }),
      packages.dotrig('the same, with 100 packages to start in', ['doctor', '--project'], { memory: 150 }),
    ],
  };

  const withPlugins = (count, more) => lab.place(plugins(count)).dotrig(`${count} plugins`, ['doctor'], more);
  yield {
    title: 'Doctor, as plugins are added',
    rounds: 11,
    entrants: [withPlugins(25), withPlugins(100, { target: 4, memory: 150 }), withPlugins(400, { target: 16 })],
  };

  const homeWith = (count, more) =>
    lab.place(definitions(count)).dotrig(`${count} agents and skills`, ['doctor'], more);
  yield {
    title: 'Doctor, as a home grows',
    entrants: [homeWith(250), homeWith(1000, { target: 4, memory: 150 }), homeWith(4000, { target: 16, memory: 150 })],
  };
}
