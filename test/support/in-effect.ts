// What the clients would take from a home, read without dotrig's own model.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';

export function readByClaude({ claudeDir, home }) {
  const rules = fs.existsSync(join(claudeDir, 'rules')) ? fs.readdirSync(join(claudeDir, 'rules')) : [];
  const paths = ['CLAUDE.md', ...rules.map((name) => `rules/${name}`)].map((name) => join(claudeDir, name));
  const imports = paths.flatMap((path) =>
    [...textAt(path).matchAll(/^@~\/(.+)/gm)].map(([, name]) => join(home, name)),
  );
  const files = [...paths, ...imports].filter((path) => fs.existsSync(path)).map((path) => fs.realpathSync(path));
  return [...new Set(files)].map(textAt).join('\n');
}

export function readByCodex({ codexDir }) {
  return textAt(join(codexDir, 'AGENTS.override.md')) || textAt(join(codexDir, 'AGENTS.md'));
}

export const textAt = (path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '');

export function settingsOf({ claudeDir }) {
  return JSON.parse(textAt(join(claudeDir, 'settings.json')).trim() || '{}');
}

export function configOf({ codexDir }) {
  return parse(textAt(join(codexDir, 'config.toml')).trim());
}

/** A value of the user's: `holds` tells whether it is in effect, and `named` how output would speak of its going. */
export function valueOfUsers(read, key, value) {
  return {
    name: key,
    named: new RegExp(`- ${key} .*${value.command ?? value}`),
    holds: (context) => JSON.stringify(read(context)[key]) === JSON.stringify(value),
  };
}

/** Text that the user added to one of a client's files. */
export function textOfUsers(file, mark) {
  const readers = { 'AGENTS.md': readByCodex, 'CLAUDE.md': readByClaude, 'rules/dotrig.md': readByClaude };
  const read = readers[file] ?? (({ claudeDir }) => textAt(join(claudeDir, file)));
  const named = /install-left-behind|install-lost|your version is backed up|replaces yours/;
  return { name: `${mark} in ${file}`, file, named, holds: (context) => read(context).includes(mark) };
}
