import { join, relative } from 'node:path';
import { toml } from '../../formats/toml.ts';
import { agentAsToml } from '../../kit/convert.ts';
import { isSkipped } from '../../source-folders/folders.ts';
import { type Counterpart, lossesOf } from './counterpart.ts';
import { definedIn, type SharedFolder } from './folder.ts';
import { CLAUDE_AGENTS, CODEX_AGENTS } from './paths.ts';

export function agentCounterparts(folder: SharedFolder): Counterpart[] {
  const inCodex = definedIn(folder, 'codex', 'agent');
  return definedIn(folder, 'claude', 'agent').flatMap((agent): Counterpart | [] => {
    const role = isSkipped(folder.config, agent.path) ? undefined : agentAsToml(agent);
    if (!role) return [];
    const file = relative(join(folder.path, CLAUDE_AGENTS), agent.path).replace(/\.md$/, '.toml');
    const place = join(folder.path, CODEX_AGENTS, file);
    return {
      place,
      original: agent.path,
      kind: 'agent',
      names: [agent.name],
      content: { kind: 'agent', table: toml.parse(role.form), text: role.form },
      isTaken: inCodex.some(({ name, path }) => name === agent.name && path !== place),
      losses: lossesOf(agent.name, role.losses),
    };
  });
}
