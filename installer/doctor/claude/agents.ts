import { join } from 'node:path';
import { AGENT_KEYS, BUILT_IN_AGENTS } from '../../clients/claude/names.ts';
import { type Check, finding } from '../diagnosis.ts';
import { checkFrontmatter, type Markdown, placeOfKey, readMarkdown } from '../markdown.ts';
import { respelling } from '../spelling.ts';
import { type Definition, isNote, markdownFiles, type Source } from './definitions.ts';
import { checkModelField, checkToolList } from './tool-lists.ts';

const LOSS = 'Claude Code does not load the agent';

function* checkTools(file: Markdown): Check {
  const { fields } = file;
  yield* checkToolList(file, 'disallowedTools');
  if ('tools' in fields) {
    const usable = yield* checkToolList(file, 'tools');
    // `tools: []` says "none" on purpose.
    if (usable.length > 0 || (Array.isArray(fields.tools) && fields.tools.length === 0)) return;
    const message = '`tools` names no tool that exists, so the agent has none.';
    yield finding(
      'agent-tools-lost',
      placeOfKey(file, 'tools'),
      message,
      'List its tools, or remove the key to give it all.',
    );
    return;
  }
  const mistaken = Object.keys(fields).find((key) => respelling(key, ['allowed-tools']));
  if (mistaken === undefined) return;
  const message = `An agent has no \`${mistaken}\` key, so this one gets every tool, Write and Bash included.`;
  yield finding('agent-tools-lost', placeOfKey(file, mistaken), message, 'Write `tools`.');
}

/** The key at fault, and what is wrong with it. */
function whyNotLoaded({ fields }: Markdown): [key: string, problem: string, fix: string] | undefined {
  for (const key of ['name', 'description']) {
    const value = fields[key] ?? '';
    if (value === '') return [key, `It has no \`${key}\``, `Add \`${key}:\` to its frontmatter.`];
    if (typeof value !== 'string') return [key, `Its \`${key}\` is not text`, 'Put the value in double quotes.'];
  }
  const isUsable = typeof fields.name === 'string' && !/^-|:/.test(fields.name);
  return isUsable ? undefined : ['name', 'Its name holds a colon or starts with a dash', 'Rename it.'];
}

export function* readAgents(source: Source, ownEndpoint: boolean): Check<Definition[]> {
  const agents: Definition[] = [];
  for (const { path, name: fileName } of yield* markdownFiles(join(source.folder, 'agents'), 'agent')) {
    const file = yield* readMarkdown(path, LOSS);
    if (!file) continue;
    if (isNote(path) && file.fields.name === undefined) {
      yield finding(
        'not-a-definition',
        { path },
        'This is no agent, and Claude Code passes over it.',
        'Nothing to do.',
      );
      continue;
    }
    if (!(yield* checkFrontmatter(file, AGENT_KEYS, LOSS))) continue;
    // A plugin's agent falls back to its file name.
    const [key, problem, fix] = (source.prefix ? undefined : whyNotLoaded(file)) ?? [];
    if (key && fix) {
      yield finding('agent-not-loaded', placeOfKey(file, key), `${problem}, so ${LOSS}.`, fix);
      continue;
    }
    yield* checkTools(file);
    yield* checkModelField(file, ownEndpoint);
    const name = source.prefix + (typeof file.fields.name === 'string' ? file.fields.name : fileName.slice(0, -3));
    if (BUILT_IN_AGENTS.includes(name)) {
      yield finding('name-overridden', { path }, `It replaces the built-in agent ${name}.`, 'To have both, rename it.');
    }
    agents.push({ kind: 'agent', name, source, file });
  }
  return agents;
}
