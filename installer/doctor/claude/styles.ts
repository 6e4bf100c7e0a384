import { basename, join } from 'node:path';
import { BUILT_IN_STYLES, STYLE_KEYS } from '../../clients/claude/names.ts';
import { type Check, finding } from '../diagnosis.ts';
import { checkFrontmatter, readMarkdown } from '../markdown.ts';
import type { Scope } from '../scope.ts';
import { nearMiss } from '../spelling.ts';
import { listed, quoted } from '../wording.ts';
import { type Definition, markdownFiles, type Source } from './definitions.ts';
import type { Settings } from './layers.ts';

export function* readStyles(source: Source): Check<Definition[]> {
  const styles: Definition[] = [];
  for (const { path } of yield* markdownFiles(join(source.folder, 'output-styles'), 'style')) {
    const file = yield* readMarkdown(path, 'the style is missing');
    if (!file) continue;
    yield* checkFrontmatter(file, STYLE_KEYS, 'the style goes by its file name and loses its options');
    const { name } = file.fields;
    const own = typeof name === 'string' && name !== '' ? name : basename(path, '.md');
    styles.push({ kind: 'style', name: source.prefix + own, source, file });
  }
  return styles;
}

export function* checkSelectedStyle(scope: Scope, { layers }: Settings, styles: readonly Definition[]): Check {
  const known = [...styles.map(({ name }) => name), ...BUILT_IN_STYLES];
  for (const { document } of layers) {
    const wanted = document.data.outputStyle;
    // A name with a colon is a plugin's, and plugins from a marketplace are not read.
    if (typeof wanted !== 'string' || wanted === '' || wanted.includes(':')) continue;
    if (known.some((name) => name.toLowerCase() === wanted.toLowerCase())) continue;
    const byFile = styles.find(
      ({ file }) => basename(file.path, '.md').toLowerCase() === wanted.toLowerCase().replace(/\.md$/, ''),
    );
    const meant = byFile?.name ?? nearMiss(wanted, known);
    // Without home, a style that is not in the project may still be the user's.
    if (!meant && !scope.withHome) continue;
    const fix = meant ? `Write ${quoted(meant)}.` : `Choose ${listed(known.map(quoted), 'or', 8)}.`;
    yield finding(
      'style-unknown',
      document.at(['outputStyle']),
      `No style is named ${quoted(wanted)}, so none applies.`,
      fix,
    );
  }
}
