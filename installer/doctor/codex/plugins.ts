// A plugin's manifest. Its skills, hooks and servers are checked along with the user's own.

import { join } from 'node:path';
import { pathsIn } from '../../clients/claude/plugins.ts';
import { isPluginPath, PATH_KEYS } from '../../clients/codex/plugins.ts';
import type { Layer } from '../../clients/model.ts';
import { pathExists } from '../../disk/files.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import type { Scope } from '../scope.ts';

/** Generated manifests name these whether or not the plugin has them, and nothing is lost by that. */
const DEFAULT_PLACE = /^(?:\.\/)?(?:skills\/?|hooks\/hooks\.json|\.mcp\.json)$/;

export function* checkManifest({ disk }: Scope, layer: Layer): Check {
  if (layer.ignored || !layer.plugin) return;
  for (const key of PATH_KEYS) {
    for (const path of pathsIn(layer.data[key]).filter((one) => !DEFAULT_PLACE.test(one))) {
      if (isPluginPath(path) && pathExists(disk, join(layer.plugin.path, path))) continue;
      const message = isPluginPath(path)
        ? `\`${key}\` names ${quoted(path)}, which is missing from Codex's copy of the plugin. Codex does not copy links.`
        : `Codex ignores ${quoted(path)} in \`${key}\`: a path must start with ./ and stay inside the plugin's folder.`;
      yield finding('codex-value-ignored', layer.at([key]), message, 'Update the plugin, or tell its author.');
    }
  }
}
