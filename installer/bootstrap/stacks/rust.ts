import { basename } from 'node:path';
import type { Table } from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';
import type { Folder } from './folder.ts';
import { findMembers } from './members.ts';
import { asList, asTable, asText, asTexts, command, isPlainWord, type Stack } from './stack.ts';

/** The programs of a package: those that it declares, and those that Cargo finds by their place. */
function binariesOf(folder: Folder, manifest: Table): string[] {
  const declared = asList(manifest.bin).map(asTable);
  const { name, autobins } = asTable(manifest.package);
  const names = asTexts(declared.map((bin) => bin.name ?? null));
  if (autobins === false || typeof name !== 'string') return names;

  const isDeclared = (path: string): boolean => declared.some((bin) => bin.path === path);
  if (folder.at('src')?.files.includes('main.rs') && !isDeclared('src/main.rs')) names.unshift(name);
  for (const file of folder.at('src/bin')?.files ?? []) {
    if (file.endsWith('.rs') && !isDeclared(`src/bin/${file}`)) names.push(basename(file, '.rs'));
  }
  return [...new Set(names)];
}

export function detectRust(folder: Folder): Stack | undefined {
  const manifest = folder.read('Cargo.toml', parseToml);
  if (!manifest?.package && !manifest?.workspace) return undefined;

  const workspace = asTable(manifest.workspace);
  const globs = [...asTexts(workspace.members), ...asTexts(workspace.exclude).map((path) => `!${path}`)];
  const members = findMembers(folder, globs, 'Cargo.toml');
  const scope = members.length > 0 ? ' --workspace' : '';
  const binaries = binariesOf(folder, manifest).filter(isPlainWord);
  const runLines = binaries.length === 1 ? ['cargo run'] : binaries.map((name) => `cargo run --bin ${name}`);
  const about = asTable(manifest.package ?? workspace.package);
  return {
    title: 'Rust (Cargo)',
    name: asText(about.name),
    description: asText(about.description),
    commands: [
      command('build', `cargo build${scope}`),
      command('test', `cargo test${scope}`),
      command('lint', `cargo clippy${scope} --all-targets`),
      command('format', members.length > 0 ? 'cargo fmt --all' : 'cargo fmt'),
      ...runLines.slice(0, 3).map((line) => command('run', line)),
    ],
    members,
  };
}
