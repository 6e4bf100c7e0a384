import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';

function bytesOf(spec) {
  if (typeof spec === 'string' || Buffer.isBuffer(spec)) return spec;
  if (spec.base64 !== undefined) return Buffer.from(spec.base64, 'base64');
  if (spec.json !== undefined) return `${JSON.stringify(spec.json, null, 2)}\n`;
  const text = Buffer.from(spec.text);
  return Buffer.concat([text, Buffer.alloc(Math.max(0, (spec.padTo ?? 0) - text.length), `${'x'.repeat(79)}\n`)]);
}

/** Each value is text, a Buffer, `{link}`, `{folder: true}`, `{json}`, `{base64}` or `{text, padTo}`; `mode` may join. */
export function writeFiles(root, files) {
  for (const [name, spec] of Object.entries(files)) {
    const path = resolve(root, name);
    fs.mkdirSync(spec.folder ? path : dirname(path), { recursive: true });
    if (typeof spec.link === 'string') fs.symlinkSync(spec.link, path);
    else if (!spec.folder) fs.writeFileSync(path, bytesOf(spec));
    if (spec.mode) fs.chmodSync(path, Number.parseInt(spec.mode, 8));
  }
}

/** Every entry below `root` with its kind, mode and bytes, for comparing a tree before and after. */
export function snapshot(root, { skip = [], times = false } = {}) {
  const entries = {};
  const visit = (name) => {
    if (skip.includes(name)) return;
    const path = join(root, name);
    const stats = fs.lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8) + (times ? ` ${stats.ino} ${stats.mtimeMs}` : '');
    if (stats.isSymbolicLink()) entries[name] = `link ${fs.readlinkSync(path)}`;
    else if (stats.isFile()) {
      const bytes = fs.readFileSync(path);
      const content = bytes.length < 4096 ? bytes.toString('latin1') : createHash('sha256').update(bytes).digest('hex');
      entries[name] = `file ${mode} ${content}`;
    } else if (stats.isDirectory()) {
      entries[name] = `folder ${mode}`;
      for (const child of fs.readdirSync(path)) visit(join(name, child));
    } else entries[name] = 'special';
  };
  visit('.');
  return entries;
}
