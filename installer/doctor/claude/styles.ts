import { basename } from 'node:path';
import { BUILT_IN_STYLES, STYLE_KEYS } from '../../clients/claude/names.ts';
import type { Definition } from '../../clients/model.ts';
import { type Check, finding } from '../../findings/finding.ts';
import { listed, nearMiss, quoted } from '../../findings/wording.ts';
import { checkFrontmatter } from '../markdown.ts';
import type { Scope } from '../scope.ts';

export function* checkStyle(style: Definition): Check {
  yield* checkFrontmatter(style, STYLE_KEYS, 'the style takes its name from the file and loses its options');
}

export function* checkSelectedStyle(scope: Scope): Check {
  const styles = scope.claude.definitions().filter(({ kind, ignored }) => kind === 'style' && !ignored);
  const known = [...styles.map(({ name }) => name), ...BUILT_IN_STYLES];
  for (const layer of scope.claude.layers()) {
    const wanted = layer.data.outputStyle;
    // A name with a colon is a plugin's, which may have yet to be installed.
    if (typeof wanted !== 'string' || wanted === '' || wanted.includes(':')) continue;
    if (known.some((name) => name.toLowerCase() === wanted.toLowerCase())) continue;
    const byFile = styles.find(
      ({ path }) => basename(path, '.md').toLowerCase() === wanted.toLowerCase().replace(/\.md$/, ''),
    );
    const meant = byFile?.name ?? nearMiss(wanted, known);
    // Without home, a style that is not in the project may still be the user's.
    if (!meant && !scope.withHome) continue;
    const fix = meant ? `Write ${quoted(meant)}.` : `Choose ${listed(known.map(quoted), 'or', 8)}.`;
    const message = `No output style is named ${quoted(wanted)}, so Claude Code uses its default.`;
    yield finding('style-unknown', layer.at(['outputStyle']), message, fix);
  }
}
