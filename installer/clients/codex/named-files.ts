// The files that a config file names, and without which Codex does not start.

import { dirname, resolve } from 'node:path';
import { readFile } from '../../disk/files.ts';
import { attempt } from '../../errors.ts';
import { itemsOf, MAX_CONFIG_BYTES, type Value, valueAt } from '../../formats/config.ts';
import { expandHome, isInside } from '../../paths.ts';
import type { ConfigFile, KeyProblem } from '../model.ts';
import { each, names, oneOf, orNull, STRINGS, type TableShape } from '../shape.ts';
import { compareWithShape } from '../shape-check.ts';
import type { Start } from '../start.ts';

export const NAMED_FILES = names('model_instructions_file experimental_compact_prompt_file model_catalog_json');

const REQUIRED_OF_MODEL = {
  ...each('string', 'slug display_name'),
  ...each('boolean', 'supported_in_api support_verbosity'),
  supported_reasoning_levels: {
    list: { keys: each('string', 'effort description'), required: names('effort description') },
  },
  shell_type: oneOf('default local shell_command unified_exec disabled'),
  visibility: oneOf('list hide none'),
  priority: 'number',
  truncation_policy: { keys: { mode: oneOf('bytes tokens'), limit: 'number' }, required: names('mode limit') },
  experimental_supported_tools: STRINGS,
} satisfies TableShape['keys'];

const MODEL: TableShape = {
  keys: { ...REQUIRED_OF_MODEL, apply_patch_tool_type: orNull(oneOf('freeform')) },
  required: Object.keys(REQUIRED_OF_MODEL),
};

/** Codex takes `~` for home, and starts a relative path at the file that holds it. */
export function pathFrom({ context }: Start, file: ConfigFile, written: string): string {
  return resolve(dirname(file.path), expandHome(context.home, written));
}

function catalogProblem(text: string, path: string[]): KeyProblem | undefined {
  const catalog = attempt(() => JSON.parse(text) as Value);
  const models = itemsOf(valueAt(catalog, ['models']));
  if (models.length === 0) return { why: 'bad-catalog', path };
  for (const [index, model] of models.entries()) {
    const [first] = compareWithShape(model, MODEL, ['models', index]).mismatches;
    if (first) return { why: 'bad-catalog', path, at: 'key' in first ? [...first.path, first.key] : first.path };
    const instructions = valueAt(model, ['base_instructions']) ?? valueAt(model, ['model_messages']);
    if (instructions === undefined) return { why: 'bad-catalog', path, at: ['models', index, 'base_instructions'] };
  }
  return undefined;
}

export function* namedFileProblems(start: Start, file: ConfigFile): Generator<KeyProblem> {
  for (const key of NAMED_FILES) {
    const written = file.data[key];
    if (typeof written !== 'string') continue;
    const target = pathFrom(start, file, written);
    if (!start.withHome && (/^[~/]/.test(written) || !isInside(start.root, target))) continue;
    const text = readFile(start.disk, target, MAX_CONFIG_BYTES);
    const path = [key];
    if (typeof text !== 'string') {
      if (text?.why !== 'too-large') yield { why: 'no-such-file', path };
    } else if (text.trim() === '') yield { why: 'empty-file', path };
    else if (key === 'model_catalog_json') yield* [catalogProblem(text, path) ?? []].flat();
  }
}
