// A plugin's manifest. Its skills, hooks and servers are checked along with the user's own.

import { join } from 'node:path';
import { pathsIn } from '../../clients/claude/plugins.ts';
import { isPluginPath, PATH_KEYS } from '../../clients/codex/plugins.ts';
import type { Layer } from '../../clients/model.ts';
import { pathExists } from '../../disk/files.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { quoted } from '../../findings/wording.ts';
import type { Scope } from '../scope.ts';

const DEFAULT_PLACE = /^(?:\.\/)?(?:skills\/?|hooks\/hooks\.json|\.mcp\.json)$/;

export function* checkManifest({ disk }: Scope, layer: Layer): Check {
  if (layer.ignored || !layer.plugin) return;
  for (const key of PATH_KEYS) {
    for (const path of pathsIn(layer.data[key])) {
      if (isPluginPath(path) && !pathExists(disk, join(layer.plugin.path, path))) {
        const message = `\`${key}\` names ${quoted(path)}, which Codex's copy of the plugin lacks. A link is not copied.`;
        yield finding('codex-value-ignored', layer.at([key]), message, 'Update the plugin, or tell its author.');
      } else if (!isPluginPath(path) && !DEFAULT_PLACE.test(path)) {
        const message = `Codex ignores ${quoted(path)} in \`${key}\`: a path must start with ./ and lead below the plugin's folder.`;
        yield finding('codex-value-ignored', layer.at([key]), message, 'Update the plugin, or tell its author.');
      }
    }
  }
}
