// A home with two installed plugins and one from a folder, and the ways to damage what Claude Code keeps of them.
// test/clients/claude-parts.test.ts puts the same rows to the client.
import { inspect } from 'node:util';
import { under } from '../../support/kits.ts';
import { markdown, settings } from './build.ts';

export const PLUGINS = 'home/.claude/plugins';
const SKILL = markdown('description: Does it');
const market = (name, plugin) => ({
  '.claude-plugin/marketplace.json': {
    json: { name, owner: { name: 'me' }, plugins: [{ name: plugin, source: './p' }] },
  },
  'p/skills/s/SKILL.md': SKILL,
});

export function withPlugins(box) {
  const source = { source: 'git', url: 'http://127.0.0.1:9/m.git' };
  const known = (name) => ({
    source,
    installLocation: box.path(PLUGINS, 'marketplaces', name),
    lastUpdated: new Date().toISOString(),
  });
  const record = (copy) => [{ scope: 'user', version: '1', installPath: box.path(PLUGINS, 'cache', copy, '1') }];
  box.write({
    ...settings({
      enabledPlugins: { 'p@m': true, 'r@own': true },
      extraKnownMarketplaces: { own: { source: { source: 'directory', path: '~/own' } } },
    }),
    ...settings({ enabledPlugins: { 'q@n': true } }, 'repo/.claude/settings.local.json'),
    ...under('home/own', market('own', 'r')),
    ...under(PLUGINS, {
      'known_marketplaces.json': { json: { m: known('m'), n: known('n') } },
      'installed_plugins.json': { json: { version: 2, plugins: { 'p@m': record('m/p'), 'q@n': record('n/q') } } },
      ...under('marketplaces/m', market('m', 'p')),
      ...under('marketplaces/n', market('n', 'q')),
      'cache/m/p/1/skills/s/SKILL.md': SKILL,
      'cache/n/q/1/skills/s/SKILL.md': SKILL,
    }),
  });
  return box;
}

/** Each row is `[name below plugins/, what becomes of it, its new content, the plugins that still load]`. */
export const DAMAGE = [
  ['installed_plugins.json', 'cut short', '{"v', 'r'],
  ['installed_plugins.json', 'blank', '', 'r'],
  ['installed_plugins.json', 'a list', '{"version":2,"plugins":[]}', 'r'],
  ['known_marketplaces.json', 'cut short', '{"m', ''],
  ['known_marketplaces.json', 'marked with a byte order', '\uFEFF{}', ''],
  [
    'known_marketplaces.json',
    'without times',
    '{"m":{"source":{"source":"github","repo":"a/b"},"installLocation":"/"}}',
    '',
  ],
  ['known_marketplaces.json', 'binary', '\0', ''],
  ['known_marketplaces.json', 'gone', undefined, 'r'],
  ['cache', 'gone', undefined, 'r'],
  ['cache', 'a file', 'x', 'r'],
  ['cache/m', 'a link to nothing', { link: 'gone' }, 'qr'],
  ['marketplaces', 'gone', undefined, 'r'],
  ['marketplaces/m/.claude-plugin/marketplace.json', 'a web page', '<', 'qr'],
  ...[{ owner: undefined }, { owner: 'me' }, { owner: {} }, { name: 'm n' }, { version: 1 }, { plugins: {} }].map(
    (change) => {
      const [[name, { json }]] = Object.entries(market('m', 'p'));
      return [`marketplaces/m/${name}`, `given ${inspect(change)}`, { json: { ...json, ...change } }, 'qr'];
    },
  ),
  ['.', 'a file', 'x', ''],
];

export function damage(box, name, content) {
  const path = name === '.' ? PLUGINS : `${PLUGINS}/${name}`;
  box.remove(path);
  if (content !== undefined) box.write({ [path]: content });
  return box;
}
