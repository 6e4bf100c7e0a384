import { basename, join } from 'node:path';
import { CODEX_AGENT } from '../../clients/codex/schema.ts';
import { entriesOf, valueAt } from '../../formats/config.ts';
import { isNote } from '../claude/definitions.ts';
import { type Check, finding } from '../diagnosis.ts';
import { type Document, readToml } from '../document.ts';
import { walkFiles } from '../files.ts';
import type { Scope } from '../scope.ts';
import { compareWithShape } from '../shapes.ts';
import { nearMiss } from '../spelling.ts';
import { quoted } from '../wording.ts';
import { type CodexLayer, userConfig } from './layers.ts';
import { checkCodexModel } from './models.ts';

export interface CodexAgent {
  name: string;
  path: string;
}

const LOSS = 'Codex drops the subagent';
const REQUIRED = ['name', 'description', 'developer_instructions'];

/** Returns whether Codex takes the file. */
function* checkFields(document: Document, required: readonly string[]): Check<boolean> {
  const { mismatches, unknownKeys } = compareWithShape(document.data, CODEX_AGENT);
  for (const key of required.filter((name) => (document.data[name] ?? '') === '')) {
    mismatches.push({ path: [], problem: `It has no \`${key}\``, fix: `Add \`${key}\`.` });
  }
  for (const { path, problem, fix } of mismatches) {
    const advice = path[0] === 'tools' ? "Remove it: a subagent's tools cannot be listed in Codex." : fix;
    yield finding('codex-agent-invalid', document.at(path), `${problem}, so ${LOSS}.`, advice);
  }
  const strangers = unknownKeys.filter(({ path }) => path.length === 1);
  for (const { key, path } of strangers) {
    const meant = nearMiss(key, Object.keys(CODEX_AGENT.keys));
    const message = `For an unknown key such as ${quoted(key)}, ${LOSS}.`;
    yield finding('key-misspelt', document.at(path), message, meant ? `Write \`${meant}\`.` : 'Remove it.');
  }
  if (document.data.sandbox_mode === 'read-only') {
    const message =
      'Codex accepts `sandbox_mode` here but does not apply it: the subagent can write wherever its parent can.';
    yield finding('codex-value-ignored', document.at(['sandbox_mode']), message, 'Remove it, and do not rely on it.');
  }
  return mismatches.length + strangers.length === 0;
}

export function* checkCodexAgents(scope: Scope, folder: string, layers: readonly CodexLayer[]): Check<CodexAgent[]> {
  // A role that is declared in config.toml has its name and description there.
  const declared = layers
    .flatMap(({ document }) => entriesOf(document.data.agents))
    .map(([, role]) => valueAt(role, ['config_file']))
    .flatMap((file) => (typeof file === 'string' ? basename(file) : []));
  const agents = new Map<string, CodexAgent>();
  for (const { name: fileName, path, isLink } of yield* walkFiles(join(folder, 'agents'), 'the subagent is missing')) {
    if (fileName.endsWith('.md') && !isNote(path)) {
      yield finding('file-ignored', { path }, 'Codex ignores subagents in Markdown.', 'Write it as a .toml file.');
    }
    if (!fileName.endsWith('.toml')) continue;
    if (isLink) {
      const message = 'It is a link. Codex offers the subagent to the model, and then fails to start it.';
      yield finding('codex-needs-real-file', { path }, message, 'Copy the file here, or link the whole agents folder.');
    }
    const document = yield* readToml(path, { code: 'codex-agent-invalid', loss: () => LOSS });
    if (!document) continue;
    yield* checkCodexModel(scope, document, userConfig(layers));
    const isTaken = yield* checkFields(document, declared.includes(fileName) ? [] : REQUIRED);
    const { name } = document.data;
    if (!isTaken || typeof name !== 'string') continue;
    const first = agents.get(name);
    if (!first) agents.set(name, { name, path });
    else {
      const message = `${basename(first.path)} is also named ${quoted(name)}, and Codex keeps only one of the two.`;
      yield finding('name-clash', document.at(['name']), message, 'To have both, rename one.');
    }
  }
  return [...agents.values()];
}
