import { join } from 'node:path';
import { CODEX_HOOKS_FILE } from '../clients/files.ts';
import { attempt } from '../errors.ts';
import { type Finding, finding } from '../findings/finding.ts';
import { valueAt } from '../formats/config.ts';
import { INSTALL_BUILTIN_SCRIPTS, isBuiltinScript } from '../kit/builtin-scripts.ts';
import { readSettings } from '../kit/config-files.ts';
import { scriptsNamedBy } from '../kit/referenced-files.ts';
import { handlerOf, shellCommandOf } from '../kit/setting.ts';
import type { ClientFolder } from './client-folder.ts';

/** The built-in kit's scripts that the client's settings will run, and that the plan does not install. */
export function missingBuiltinScripts({ context, draft, client, path, choices }: ClientFolder): Finding[] {
  // The whole built-in kit has every script, so the usual run need not parse the files again.
  if (choices?.builtin && !choices.only && !choices.skip) return [];
  const files = client.configFiles([client.mainConfig, CODEX_HOOKS_FILE]).taken;
  return files.flatMap((file) => {
    const settings = attempt(() => readSettings(draft, client.id, path, file).settings) ?? [];
    const missing = settings.flatMap((setting) =>
      scriptsNamedBy(shellCommandOf(setting) ?? '', client.id)
        .filter((name) => isBuiltinScript(context, join(path, name)) && draft.kindOf(join(path, name)) === 'absent')
        .map((name) => ({ name, blocks: valueAt(handlerOf(setting), ['onFailure']) === 'block' })),
    );
    if (missing.length === 0) return [];
    const names = [...new Set(missing.map(({ name }) => name))].join(', ');
    const blocked = missing.some(({ blocks }) => blocks) ? ` ${client.title} blocks every command and edit.` : '';
    const message = `This file runs scripts of dotrig's built-in kit that are not installed: ${names}.${blocked}`;
    return finding('hook-script-missing', { path: join(path, file) }, message, INSTALL_BUILTIN_SCRIPTS);
  });
}
