// The settings that decide which instructions Claude Code loads.
import { isAbsolute, join, resolve } from 'node:path';
import { AGENTS_MODE_KEY, AGENTS_MODES, type AgentsMode, MANAGED_FOLDER } from '../clients/claude/memory.ts';
import { type KeyPath, type Table, type Value, valueAt } from '../formats/config.ts';
import { parseJson } from '../formats/json/parse.ts';
import { expandHome } from '../paths.ts';
import { type Disk, lookUp } from './disk.ts';
import { matchWithinLimit } from './matching.ts';
import { readSettings, type Start } from './start.ts';
import { untilWorkLimit } from './work.ts';

export interface Exclude {
  pattern: string;
  /** The settings file that holds it. */
  path: string;
}

export interface MemorySettings {
  agentsMode: AgentsMode;
  /** No instruction file loads at all. */
  disabled: boolean;
  excludes: Exclude[];
  isExcluded: (path: string) => boolean;
  autoMemoryFile: string | undefined;
}

/** What Claude Code takes from the text of a settings file. One wrong value can make that nothing. */
export type SettingsReader = (text: string) => Table;

interface Layer {
  path: string;
  /** Whether a repository can supply it. */
  shared: boolean;
  settings: Table;
}

function excludesOf({ path, settings }: Layer): Exclude[] {
  const patterns = Array.isArray(settings.claudeMdExcludes) ? settings.claudeMdExcludes : [];
  return patterns.filter((pattern) => typeof pattern === 'string').map((pattern) => ({ pattern, path }));
}

/** The weakest first. */
function readLayers({ context, disk, folder, repository, withHome }: Start, inForce: SettingsReader): Layer[] {
  const localRoots = new Set([repository?.mainRoot ?? folder, folder]);
  const layerAt = (path: string, shared: boolean, read = inForce): Layer => ({
    path,
    shared,
    settings: readSettings(disk, path, read),
  });
  const ofProject = [
    layerAt(join(folder, '.claude/settings.json'), true),
    ...[...localRoots].map((root) => layerAt(join(root, '.claude/settings.local.json'), true)),
  ];
  if (!withHome) return ofProject;
  return [
    layerAt(join(context.claudeDir, 'settings.json'), false),
    ...ofProject,
    // What an administrator's file loses to one wrong value has not been observed.
    layerAt(join(MANAGED_FOLDER, 'managed-settings.json'), false, parseJson),
  ];
}

function strongest(layers: readonly Layer[], key: KeyPath): Value | undefined {
  return layers.map(({ settings }) => valueAt(settings, key)).findLast((value) => value !== undefined);
}

/** The client also tries an absolute pattern with the links in its fixed folders resolved. */
function spellings(disk: Disk, pattern: string): string[] {
  const fixed = /^\/[^*?{[]*(?=\/)/.exec(pattern)?.[0];
  const real = fixed && untilWorkLimit(() => lookUp(disk, resolve(fixed)).real);
  return fixed && real ? [pattern, real + pattern.slice(fixed.length)] : [pattern];
}

function excluder(disk: Disk, excludes: readonly Exclude[]): (path: string) => boolean {
  const patterns = excludes.flatMap(({ pattern }) => (pattern ? spellings(disk, pattern) : []));
  if (patterns.length === 0) return () => false;
  const picomatch = require('picomatch') as typeof import('picomatch');
  const matchers = patterns.flatMap((pattern) => {
    try {
      return [picomatch(pattern, { dot: true })];
    } catch {
      return [];
    }
  });
  return (path) => matchWithinLimit(disk.work, patterns, () => matchers.some((matches) => matches(path)));
}

function autoMemoryFolder({ context, folder, repository }: Start, chosen: Value | undefined): string {
  const custom = typeof chosen === 'string' ? expandHome(context.home, chosen) : '';
  if (isAbsolute(custom)) return custom;
  return join(context.claudeDir, 'projects', (repository?.mainRoot ?? folder).replace(/[^a-z0-9]/gi, '-'), 'memory');
}

export function readMemorySettings(start: Start, settingsInForce: SettingsReader): MemorySettings {
  const layers = readLayers(start, settingsInForce);
  const own = layers.filter(({ shared }) => !shared);
  const isOn = (name: string): boolean => {
    const value = strongest(layers, ['env', name]) ?? start.context.env[name];
    return typeof value !== 'object' && /^(?:1|true|yes|on)$/i.test(String(value).trim());
  };
  const mode = strongest(own, AGENTS_MODE_KEY);
  const excludes = layers.flatMap(excludesOf);
  const remembers =
    start.withHome && !isOn('CLAUDE_CODE_DISABLE_AUTO_MEMORY') && strongest(layers, ['autoMemoryEnabled']) !== false;
  return {
    agentsMode: AGENTS_MODES.find((known) => known === mode) ?? 'claude-md-or-agents-md',
    disabled: isOn('CLAUDE_CODE_DISABLE_CLAUDE_MDS') || isOn('CLAUDE_CODE_SIMPLE'),
    excludes,
    isExcluded: excluder(start.disk, excludes),
    autoMemoryFile: remembers
      ? join(autoMemoryFolder(start, strongest(own, ['autoMemoryDirectory'])), 'MEMORY.md')
      : undefined,
  };
}

/** Whether the user allowed imports from outside. The file that says so can hold secrets: ask only when it matters. */
export function outsideImportsApproved({ context, disk, folder, repository, withHome }: Start): boolean {
  const key = ['projects', repository?.mainRoot ?? folder, 'hasClaudeMdExternalIncludesApproved'];
  return withHome && valueAt(readSettings(disk, context.claudeStateFile, parseJson), key) === true;
}
