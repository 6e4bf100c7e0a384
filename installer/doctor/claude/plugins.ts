// A folder under skills/ that holds a manifest loads as a plugin.
import { basename, join } from 'node:path';
import { type Check, finding, quietly } from '../diagnosis.ts';
import { readJson } from '../document.ts';
import { statOf, walkFiles } from '../files.ts';
import type { Hook } from '../wiring/hooks-table.ts';
import { listed } from '../wording.ts';
import type { Source } from './definitions.ts';
import { readHooks } from './hooks.ts';

export interface Plugin extends Source {
  hooks: Hook[];
}

const MANIFEST = '.claude-plugin/plugin.json';
const IGNORED_SETTINGS = ['model', 'permissions', 'outputStyle'];

export function isPlugin(folder: string): boolean {
  return statOf(join(folder, MANIFEST)) !== undefined;
}

function* checkIgnoredParts(folder: string): Check {
  const rules = quietly(walkFiles(join(folder, 'rules'), '')).map(({ path }) => path);
  for (const path of [join(folder, 'CLAUDE.md'), ...rules].filter((file) => file.endsWith('.md') && statOf(file))) {
    const message = "Claude Code does not load a plugin's instructions or rules.";
    yield finding('file-ignored', { path }, message, 'Make it a skill, or link it from your own rules/.');
  }
  const settings = yield* readJson(join(folder, 'settings.json'), {
    code: 'plugin-invalid',
    loss: () => 'it is ignored',
  });
  const ignored = IGNORED_SETTINGS.filter((key) => settings?.data[key] !== undefined);
  if (!settings || ignored.length === 0) return;
  const message = `A plugin cannot set ${listed(
    ignored.map((key) => `\`${key}\``),
    'or',
  )}.`;
  yield finding('key-misplaced', settings.at(ignored.slice(0, 1)), message, 'Move that to your own settings.json.');
}

export function* readPlugin(folder: string, level: Source['level']): Check<Plugin | undefined> {
  const loss = (): string => 'Claude Code does not load the plugin';
  const manifest = yield* readJson(join(folder, MANIFEST), { code: 'plugin-invalid', loss });
  if (!manifest || manifest.broken) return undefined;
  const { name } = manifest.data;
  if (typeof name !== 'string' || name === '') {
    yield finding(
      'plugin-invalid',
      { path: manifest.path },
      `It has no \`name\`, so ${loss()}.`,
      `Add "name": "${basename(folder)}".`,
    );
    return undefined;
  }
  yield* checkIgnoredParts(folder);

  const noHooks = (): string => "none of the plugin's hooks run";
  const document = yield* readJson(join(folder, 'hooks', 'hooks.json'), { code: 'plugin-invalid', loss: noHooks });
  const plugin: Plugin = { folder, level, prefix: `${name}:`, hooks: [] };
  if (!document) return plugin;
  const { hooks, fatal } = yield* readHooks(document);
  for (const { path, problem, fix } of fatal) {
    yield finding('hook-malformed', document.at(path), `${problem}, so the hook does not run.`, fix);
  }
  return { ...plugin, hooks };
}
