// Recognises instruction files that a project ships, shows or tests with. They are not meant for work on the project.
import { dirname, join, relative } from 'node:path';
import { SKILL_FILE } from '../clients/files.ts';
import { fileText, pathExists } from '../disk/files.ts';
import type { FileView } from '../disk/view.ts';
import { ancestry, isInside } from '../paths.ts';

const EXAMPLE_OR_ASSET =
  /(?:^|[-_.])(?:assets?|examples?|samples?|demos?|fixtures?|test[-_]?data|snapshots?|goldens?|mocks|templates?|tmpl|scaffolds?|scaffolding|skel|skeletons?|boilerplates?|starters?|blueprints?|presets|stubs|resources|static|public)_*$|^(?:examples?|templates?|samples?|starters?|fixtures?)[-_.]|\{\{.+\}\}/i;
/** In these, a folder such as `email-templates` or `claude` is a package like any other. */
const HOLDS_PACKAGES = /^(?:packages|crates|apps|libs|services|modules)$/;
const EXAMPLE_PACKAGE = /^(?:example|sample|demo|fixture|template|starter)|(?:example|sample|demo|fixture)s?$|\{\{/i;
/** What a kit or a repository of dotfiles installs into a home. */
const DOTFILES_FOLDER = /(?:^|_)dot_|^(?:dot-?)?(?:claude|codex|opencode)$/;
/** A template's placeholder in a heading. GitHub's `${{ … }}` does not count. */
const TEMPLATE_MARK = /^#+ .*(?:(?<!\$)\{\{.+\}\}|<%.+%>)/m;

const LANGUAGE =
  '(?:ar|bg|bn|ca|cn|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|ms|nb|nl|no|pl|pt|ro|ru|sk|sr|sv|ta|th|tr|tw|uk|ur|vi|zh)';
const HOLDS_PAGES = '(?:docs?|documentation|guides?|manual|website|content|readmes?|i18n|l10n|locales?|translations?)';
/**
 * A two-letter name may be a package, such as `it` for integration tests, so it counts only in a folder of documents.
 */
const TRANSLATION = new RegExp(
  `(?:^|/)(?:${LANGUAGE}[-_](?:[A-Z]{2}|Han[st]|cn|tw|br)|${HOLDS_PAGES}(?:[-_.]|/(?:[^/]+/){0,3})${LANGUAGE}(?:[-_]\\w{2,4})?)(?:/|$)`,
);

/** Whether a relative path goes through a folder of examples, fixtures, templates or assets. */
export function isExampleOrAsset(way: string): boolean {
  return way.split('/').some((name, depth, names) => {
    if (HOLDS_PACKAGES.test(names[depth - 1] ?? '')) return EXAMPLE_PACKAGE.test(name);
    return EXAMPLE_OR_ASSET.test(name) || (DOTFILES_FOLDER.test(name) && !names.includes('src'));
  });
}

/** Tells whether a file below `root` is part of an example, a fixture, a translation, a template or an asset. */
export function shippedTest(disk: FileView, root: string): (path: string) => boolean {
  return (path) => {
    const way = relative(root, dirname(path));
    const folders = ancestry(dirname(path)).filter((above) => above !== root && isInside(root, above));
    if (folders.length === 0 || way === '.claude') return false;
    return (
      isExampleOrAsset(way) ||
      TRANSLATION.test(way) ||
      folders.some((above) => pathExists(disk, join(above, SKILL_FILE))) ||
      TEMPLATE_MARK.test(fileText(disk, path)?.split('```')[0] ?? '')
    );
  };
}
