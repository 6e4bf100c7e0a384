import { AGENT_KEYS, BUILT_IN_AGENTS } from '../../clients/claude/names.ts';
import type { Definition } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { respelling } from '../../findings/wording.ts';
import { describeField, isNote } from '../definitions.ts';
import { checkFrontmatter, placeOfKey } from '../markdown.ts';
import { checkModelField, checkToolList } from './tool-lists.ts';

const LOSS = 'Claude Code does not load the agent';

function* checkTools(file: Definition): Check {
  const { fields } = file;
  yield* checkToolList(file, 'disallowedTools');
  if ('tools' in fields) {
    const usable = yield* checkToolList(file, 'tools');
    // `tools: []` says "none" on purpose.
    if (usable.length > 0 || (Array.isArray(fields.tools) && fields.tools.length === 0)) return;
    const message = '`tools` names no tool that exists, so the agent has none.';
    const fix = 'List its tools, or remove the key to give it all.';
    yield finding('agent-tools-lost', placeOfKey(file, 'tools'), message, fix);
    return;
  }
  const mistaken = Object.keys(fields).find((key) => respelling(key, ['allowed-tools']));
  if (mistaken === undefined) return;
  const message = `An agent has no \`${mistaken}\` key, so this one gets every tool, Write and Bash included.`;
  yield finding('agent-tools-lost', placeOfKey(file, mistaken), message, 'Write `tools`.');
}

export function* checkAgent(agent: Definition, ownEndpoint: boolean): Check {
  const { name, path, fields, ignored } = agent;
  if (isNote(path) && fields.name === undefined) {
    yield finding('not-a-definition', { path }, 'This is no agent, and Claude Code passes over it.', 'Nothing to do.');
    return;
  }
  if (!(yield* checkFrontmatter(agent, AGENT_KEYS, LOSS))) return;
  if (ignored?.why === 'bad-field') {
    const [problem, fix] = describeField(ignored);
    yield finding('agent-not-loaded', placeOfKey(agent, ignored.key), `${problem}, so ${LOSS}.`, fix);
    return;
  }
  yield* checkTools(agent);
  yield* checkModelField(agent, ownEndpoint);
  if (BUILT_IN_AGENTS.includes(name)) {
    yield finding('name-overridden', { path }, `It replaces the built-in agent ${name}.`, 'To have both, rename it.');
  }
}
