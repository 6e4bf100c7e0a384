// What was adopted was the user's first. When they move to another kit, it follows only if that kit has it too.
import { join, relative } from 'node:path';
import { fingerprint, readContent } from '../engine/tree.ts';
import { sameValue } from '../formats/config.ts';
import { identityOf } from '../kit/setting.ts';
import { contractHome, expandHome } from '../paths.ts';
import { release } from './release.ts';
import type { Site } from './site.ts';

function carryOverFiles(site: Site, from: string, to: string): void {
  const { context, draft } = site;
  for (const [key, held] of site.held.entries) {
    if (held.adopted === undefined) continue;
    const source = expandHome(context.home, held.adopted);
    const counterpart = join(to, relative(from, source));
    const content = readContent(draft, source);
    // With no content, the kit has moved rather than changed.
    if (content.size === 0 || fingerprint(content) === fingerprint(readContent(draft, counterpart))) {
      site.held.entries.set(key, { ...held, adopted: contractHome(context.home, counterpart) });
    } else release({ ...site, isWithdrawn: () => false }, key, held);
  }
}

function carryOverSettings({ held, kit, client }: Site): void {
  for (const [file, config] of Object.entries(held.configs)) {
    const offered = kit.settings.filter((setting) => setting.client === client && setting.file === file);
    const values = new Map(offered.map((setting) => [identityOf(setting), setting.value]));
    const settings = config.settings.filter((one) => !one.adopted || sameValue(one.value, values.get(identityOf(one))));
    held.configs[file] = { ...config, settings };
  }
}

/** `earlier` is the path of the kit that the site had until now. */
export function carryOverAdopted(site: Site, earlier: string | undefined): void {
  const present = site.choices?.kit?.path;
  if (earlier === undefined || present === undefined || earlier === present) return;
  carryOverFiles(site, expandHome(site.context.home, earlier), expandHome(site.context.home, present));
  carryOverSettings(site);
}
