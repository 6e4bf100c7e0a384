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
    const fix = "List the agent's tools, or remove the key to give it every tool.";
    yield finding('agent-tools-lost', placeOfKey(file, 'tools'), message, fix);
    return;
  }
  const mistaken = Object.keys(fields).find((key) => respelling(key, ['allowed-tools']));
  if (mistaken === undefined) return;
  const message = `Claude Code ignores \`${mistaken}\` in an agent, so this agent gets every tool, including Write and Bash.`;
  yield finding('agent-tools-lost', placeOfKey(file, mistaken), message, 'Write `tools`.');
}

export function* checkAgent(agent: Definition, ownEndpoint: boolean): Check {
  const { name, path, fields, ignored } = agent;
  if (isNote(path) && fields.name === undefined) {
    yield finding(
      'not-a-definition',
      { path },
      'This file is not an agent, and Claude Code skips it.',
      'Nothing to do.',
    );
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
    yield finding(
      'name-overridden',
      { path },
      `This agent replaces the built-in agent ${name}.`,
      'To keep both, rename yours.',
    );
  }
}
