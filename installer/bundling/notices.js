// The licences of the packages that went into a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageDir } from './folders.js';

/** @param {string[]} names */
function read(...names) {
  return readFileSync(join(packageDir, ...names), 'utf8');
}

/**
 * yoga-layout ships no licence file. It names its copyright holder in its code, and the MIT terms are the same as ours.
 * @param {string} license
 * @param {string[]} inputs
 */
function termsWithoutFile(license, inputs) {
  const [copyright = ''] = inputs.flatMap((input) => /Copyright .*/.exec(read(input)) ?? []);
  return license === 'MIT' ? read('LICENSE').replace(/Copyright .*/, () => copyright) : copyright;
}

/** @param {import('esbuild').BuildResult[]} results */
export function notices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {})).sort();
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const sections = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, 'package.json'));
    const file = readdirSync(join(packageDir, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    const own = inputs.filter((input) => input.startsWith(`${folder}/`));
    return `# ${name} ${version} (${license})\n\n${(file ? read(folder, file) : termsWithoutFile(license, own)).trim()}\n`;
  });
  return [...new Set(sections)].join('\n\n');
}
