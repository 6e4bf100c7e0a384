// The plugins that either client's own commands install: those that are absent, and whose fault the rest is.

import { dirname } from 'node:path';
import { pluginsFolder } from '../clients/claude/marketplaces.ts';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { AbsentPlugin, Client, Layer } from '../clients/model.ts';
import { names } from '../clients/shape.ts';
import { pathExists } from '../disk/files.ts';
import { type Check, type Finding, finding } from '../findings/finding.ts';
import { valueAt } from '../formats/config.ts';
import { plural } from '../formats/printable.ts';
import { groupBy } from '../group-by.ts';
import { ancestry, isInside } from '../paths.ts';
import { describeAbsent } from '../targets/absent-plugins.ts';
import { isGenerated } from './files.ts';
import type { Scope } from './scope.ts';

/** Of use to a plugin's author alone: the plugin does for its user what it should. */
const FOR_AUTHORS =
  names(`argument-numbering backup-loaded builtin-replaced file-ignored frontmatter-cut hook-event-unknown
  hook-field-ignored hook-matcher-suspect hook-note hook-runs-twice inline-command-refused key-misplaced key-misspelt
  key-unknown mcp-field-ignored mcp-note model-unknown name-clash name-overridden not-a-definition placeholder-in-code
  placeholder-literal prompt-script-missing tool-retired tool-unknown`);

/** Part of the plugin does not work, and the cure lies in its files. */
const IN_ITS_FILES =
  /^(?:hook-(?!untrusted)|agent-|frontmatter-|skill-(?:file|not)|link-|file-unreadable|plugin-invalid|codex-variable-literal|mcp-(?!variable-unset))/;

/** Without home, only a marketplace that lies in the project can be judged. */
function isKnowable(scope: Scope, { lacks }: AbsentPlugin): boolean {
  if (scope.withHome) return true;
  if (!lacks || 'marketplace' in lacks) return false;
  const path = 'folder' in lacks ? lacks.folder : 'source' in lacks ? lacks.source : undefined;
  // An empty folder is a submodule that has yet to be fetched.
  return (
    !path ||
    (isInside(scope.root, path) && !isGenerated(scope, path) && !pathExists(scope.disk, `${scope.root}/.gitmodules`))
  );
}

/** The client offers a project's plugins once the folder is trusted, and fetches its vendor's as it starts. */
function isAwaited(client: Client, layer: Layer, { lacks, commands }: AbsentPlugin): boolean {
  return !lacks && ((layer.level === 'project' && commands.length > 1) || commands[0]?.join(' ') === client.id);
}

export function* checkAbsentPlugins(scope: Scope): Check {
  for (const client of ALL_CLIENTS) {
    const layers = scope[client.id].layers().filter(({ data, ignored }) => data[client.pluginsKey] && !ignored);
    if (layers.length === 0) continue;
    const absent = client.absentPlugins(scope, scope[client.id]).flatMap((plugin) => {
      const layer = layers.findLast(({ data }) => valueAt(data, [client.pluginsKey, plugin.id]));
      return layer && isKnowable(scope, plugin) ? { ...plugin, layer, awaited: isAwaited(client, layer, plugin) } : [];
    });
    for (const alike of groupBy(absent, (one) => `${one.layer.path} ${one.awaited}`).values()) {
      const [{ layer, awaited }] = alike;
      for (const { id, message, fix } of describeAbsent(scope.context, client, alike)) {
        yield finding(awaited ? 'plugin-absent' : 'plugin-missing', layer.at([client.pluginsKey, id]), message, fix);
      }
    }
  }
}

interface Owner {
  id: string;
  advice: string;
}

/** By folder. A plugin in a marketplace folder of the user's is theirs to edit. */
function copiesIn(scope: Scope): Map<string, Owner> {
  const ofClaude = scope.claude.plugins().flatMap(({ folder: { path, pluginId: id } }) => {
    const advice = `Try \`claude plugin update ${id}\`, tell its author, or run \`claude plugin disable ${id}\`.`;
    return id && isInside(pluginsFolder(scope), path) ? [[path, { id, advice }] as const] : [];
  });
  const ofCodex = scope.codex.plugins().map(({ folder: { path, pluginId: id = '' } }) => {
    const advice = `Try \`codex plugin add ${id}\`, tell its author, or run \`codex plugin remove ${id}\`.`;
    return [path, { id, advice }] as const;
  });
  return new Map([...ofClaude, ...ofCodex]);
}

function forUser({ id, advice }: Owner, [first, ...more]: [Finding, ...Finding[]]): Finding {
  const others = more.length > 0 ? ` The plugin has ${plural(more.length, 'more fault')} of this kind.` : '';
  const own = first.code === 'hook-script-not-executable' ? `${first.fix} An update undoes that. ` : '';
  return { ...first, message: first.message + others, fix: `${own}It is part of the plugin ${id}. ${advice}` };
}

/** A client owns its state file and its copies of plugins: nothing fixes them, and each kind of fault is told once. */
export function forFilesOfOthers(scope: Scope, findings: readonly Finding[]): Finding[] {
  const copies = findings.length > 0 ? copiesIn(scope) : new Map<string, Owner>();
  const ownerOf = ({ path }: Finding): Owner | undefined =>
    copies.size === 0 ? undefined : ancestry(path).flatMap((folder) => copies.get(folder) ?? [])[0];
  const isClients = ({ path }: Finding): boolean =>
    path === scope.context.claudeStateFile || isInside(pluginsFolder(scope), dirname(path));
  const groups = groupBy(findings, (found) => {
    const owner = IN_ITS_FILES.test(found.code) ? ownerOf(found) : undefined;
    return owner ? `${owner.advice} ${found.code}` : found;
  });
  return [...groups.values()].flatMap((alike) => {
    const [first] = alike;
    const owner = ownerOf(first);
    if (!owner) return isClients(first) ? { ...first, autofix: undefined } : first;
    if (FOR_AUTHORS.includes(first.code)) return [];
    return { ...(IN_ITS_FILES.test(first.code) ? forUser(owner, alike) : first), autofix: undefined };
  });
}
