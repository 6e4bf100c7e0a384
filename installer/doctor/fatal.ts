// The checks that install needs: what, in one config file, would make a client drop a hook or the file, or not start.

import { basename, join } from 'node:path';
import { CODEX_HOOKS, MAIN_CONFIG } from '../clients/files.ts';
import type { Context } from '../context.ts';
import type { Draft } from '../engine/draft.ts';
import type { Finding } from '../finding.ts';
import { ConfigError } from '../formats/config.ts';
import { formatOf } from '../kit/config-files.ts';
import { judgeLayer } from './claude/layers.ts';
import type { Code } from './codes.ts';
import { checkConfig } from './codex/config.ts';
import { readTable } from './codex/hooks.ts';
import type { CodexLayer } from './codex/layers.ts';
import { checkLegacyProfiles } from './codex/profiles.ts';
import type { Check } from './diagnosis.ts';
import { type Document, parsed } from './document.ts';

const FATAL: readonly string[] = ['settings-value', 'hook-malformed', 'codex-config-value'] satisfies Code[];

function* checkCodexFile(context: Context, document: Document, all: readonly Document[]): Check {
  const machine = { context, withHome: false, clients: {} };
  const layerOf = (one: Document): CodexLayer => ({ kind: 'user', document: one, loss: 'Codex does not start' });
  yield* checkConfig(machine, layerOf(document), all.map(layerOf));
  yield* readTable(document, 'Codex does not start');
  for (const found of checkLegacyProfiles(machine, layerOf(document), [])) {
    if (found.mend?.kind === 'profile-key') yield { ...found, code: 'codex-config-value' };
  }
}

function* checkFile(context: Context, document: Document, all: readonly Document[]): Check {
  const name = basename(document.path);
  if (name === MAIN_CONFIG.claude) yield* judgeLayer('user', document);
  else if (name === CODEX_HOOKS) yield* readTable(document, 'Codex drops the whole file');
  else if (name.endsWith('.toml')) yield* checkCodexFile(context, document, all);
}

export function fatalFaults(context: Context, draft: Draft, paths: readonly string[]): Finding[] {
  // A profile, or a kit's config, may name a provider that the user's config defines.
  const beside = paths.some((path) => path.endsWith('.toml')) ? [join(context.codexDir, MAIN_CONFIG.codex)] : [];
  const documents = [...new Set([...paths, ...beside])].flatMap((path) => {
    const document = parsed(formatOf(path), path, draft.readText(path) ?? '');
    return document instanceof ConfigError ? [] : document;
  });
  return documents
    .filter(({ path }) => paths.includes(path))
    .flatMap((document) => [...checkFile(context, document, documents)])
    .filter(({ code }) => FATAL.includes(code));
}
