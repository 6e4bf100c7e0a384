import { basename, relative } from 'node:path';
import { asTable, asText, itemsOf, type Table, textsOf } from '../../formats/config.ts';
import { parseToml } from '../../formats/toml/parse.ts';
import { isExampleOrAsset } from '../../source-folders/shipped.ts';
import type { Folder } from './folder.ts';
import { findMembers } from './members.ts';
import { command, isProductName, type Stack } from './stack.ts';

const MOST_PROGRAMS = 3;

function manifestOf(folder: Folder): Table {
  return folder.read('Cargo.toml', parseToml) ?? {};
}

/** The programs of a package: those that it declares, and those that Cargo finds by their place. */
function binariesOf(folder: Folder, manifest: Table): string[] {
  const declared = itemsOf(manifest.bin).map(asTable);
  const { name, autobins } = asTable(manifest.package);
  const names = textsOf(declared.map((bin) => bin.name ?? null));
  if (autobins === false || typeof name !== 'string') return names;

  const isDeclared = (path: string): boolean => declared.some((bin) => bin.path === path);
  if (folder.at('src')?.files.includes('main.rs') && !isDeclared('src/main.rs')) names.unshift(name);
  for (const file of folder.at('src/bin')?.files ?? []) {
    if (file.endsWith('.rs') && !isDeclared(`src/bin/${file}`)) names.push(basename(file, '.rs'));
  }
  return [...new Set(names)];
}

/** `cargo` is the command up to the choice of a program. */
function runLines(folder: Folder, manifest: Table, cargo: string): string[] {
  const binaries = binariesOf(folder, manifest);
  return binaries.length === 1 ? [cargo] : binaries.filter(isProductName).map((name) => `${cargo} --bin ${name}`);
}

function memberRunLines(member: Folder): string[] {
  const manifest = manifestOf(member);
  const name = asText(asTable(manifest.package).name);
  return name !== undefined && isProductName(name) ? runLines(member, manifest, `cargo run -p ${name}`) : [];
}

export function detectRust(folder: Folder): Stack | undefined {
  const manifest = manifestOf(folder);
  if (!manifest.package && !manifest.workspace) return undefined;

  const workspace = asTable(manifest.workspace);
  const globs = [...textsOf(workspace.members), ...textsOf(workspace.exclude).map((path) => `!${path}`)];
  const members = findMembers(folder, globs, 'Cargo.toml');
  const scope = members.length > 0 ? ' --workspace' : '';
  const products = members.filter(({ path }) => !relative(folder.path, path).split('/').some(isExampleOrAsset));
  const programs = [...runLines(folder, manifest, 'cargo run'), ...products.flatMap(memberRunLines)];
  const about = asTable(manifest.package ?? workspace.package);
  return {
    title: 'Rust (Cargo)',
    language: 'rust',
    name: asText(about.name),
    description: asText(about.description),
    commands: [
      command('build', `cargo build${scope}`),
      command('test', `cargo test${scope}`),
      command('lint', `cargo clippy${scope} --all-targets`),
      command('format', members.length > 0 ? 'cargo fmt --all' : 'cargo fmt'),
      ...programs.slice(0, MOST_PROGRAMS).map((line) => command('run', line)),
    ],
    isUniform: true,
    members,
  };
}
