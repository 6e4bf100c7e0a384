import { join } from 'node:path';
import { CODEX } from '../../clients/codex/client.ts';
import { pathFrom } from '../../clients/codex/named-files.ts';
import type { ConfigFolder, Layer } from '../../clients/model.ts';
import { pathExists, walkFiles } from '../../disk/files.ts';
import type { FileView } from '../../disk/view.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { keyName } from '../../findings/wording.ts';
import { entriesOf, valueAt } from '../../formats/config.ts';
import { isNote } from '../definitions.ts';
import { checkContents } from '../files.ts';
import { checkLayer } from '../layers.ts';
import type { Scope } from '../scope.ts';
import { checkCodexModel } from './models.ts';

export function* checkAgentsFolder(disk: FileView, folder: ConfigFolder): Check {
  const root = join(folder.path, 'agents');
  for (const { name, path, isLink } of yield* checkContents(walkFiles(disk, root), root, 'the subagent is missing')) {
    if (name.endsWith('.md') && !isNote(path)) {
      yield finding('file-ignored', { path }, 'Codex ignores subagents in Markdown.', 'Write it as a .toml file.');
    } else if (name.endsWith('.toml') && isLink) {
      const message = 'This file is a link. Codex offers the subagent to the model, and then fails to start it.';
      yield finding('codex-needs-real-file', { path }, message, 'Copy the file here, or link the whole agents folder.');
    }
  }
}

/** The roles that a config file declares under [agents]. */
export function* checkRoles(scope: Scope, layer: Layer): Check {
  for (const [name, role] of entriesOf(layer.data.agents)) {
    const file = valueAt(role, ['config_file']);
    if (typeof file !== 'string' || (!scope.withHome && /^[~/]/.test(file))) continue;
    if (pathExists(scope.disk, pathFrom(scope, layer, file))) continue;
    const path = ['agents', name, 'config_file'];
    const message = `${keyName(path)} names a file that does not exist. So Codex drops the subagent.`;
    yield finding(
      'codex-agent-invalid',
      layer.at(path),
      message,
      'Correct the path. A relative path starts in the folder of this file.',
    );
  }
}

export function* checkCodexAgent(scope: Scope, layer: Layer): Check {
  yield* checkLayer(CODEX, layer);
  yield* checkCodexModel(scope, layer);
  if (layer.data.sandbox_mode !== 'read-only') return;
  const message =
    'Codex accepts `sandbox_mode` here but does not apply it: the subagent can write wherever its parent can.';
  yield finding(
    'codex-value-ignored',
    layer.at(['sandbox_mode']),
    message,
    'Remove the key, and do not count on this subagent being read-only.',
  );
}
