// Shims in the manner of each version manager. Each finds its program by way of HOME, or of the manager's variable.
import { script } from './cases/build.ts';

const version = (file) => `$(cut -d' ' -f2 "${file}")`;

/** `store` holds the programs, `lookUp` is how a shim in `shims` finds that folder, and `env` is of the sandbox. */
export const MANAGERS = {
  asdf: {
    shims: 'home/.asdf/shims',
    store: 'home/.asdf/installs/22',
    lookUp: `\${ASDF_DATA_DIR:-$HOME/.asdf}/installs/${version('$HOME/.tool-versions')}`,
    files: { 'home/.tool-versions': 'nodejs 22\n' },
  },
  'asdf, moved': {
    shims: 'asdf/shims',
    store: 'asdf/installs/22',
    lookUp: '$ASDF_DATA_DIR/installs/$ASDF_NODEJS_VERSION',
    env: (box) => ({ ASDF_DATA_DIR: box.path('asdf'), ASDF_NODEJS_VERSION: '22' }),
  },
  mise: {
    shims: 'home/.local/share/mise/shims',
    store: 'home/.local/share/mise/installs/22',
    lookUp: `$HOME/.local/share/mise/installs/$(sed -n 's/^node = "\\(.*\\)"/\\1/p' "\${MISE_GLOBAL_CONFIG_FILE:-$HOME/.config/mise/config.toml}")`,
    files: { 'home/.config/mise/config.toml': '[tools]\nnode = "22"\n[env]\nANTHROPIC_API_KEY = "MARK_SECRET"\n' },
  },
  volta: { shims: 'home/.volta/bin', store: 'home/.volta/tools/22', lookUp: '${VOLTA_HOME:-$HOME/.volta}/tools/22' },
  nodenv: {
    shims: 'home/.nodenv/shims',
    store: 'home/.nodenv/versions/22',
    lookUp: '$HOME/.nodenv/versions/$(cat "$HOME/.nodenv/version")',
    files: { 'home/.nodenv/version': '22\n' },
  },
  'one that dotrig does not know': {
    shims: 'home/.other/shims',
    store: 'home/.other/22',
    lookUp: '$HOME/.other/$(cat "$HOME/.other/current")',
    files: { 'home/.other/current': '22\n' },
  },
  'a script of your own': { shims: 'home/bin', store: 'home/tools', lookUp: '$HOME/tools' },
};

/** Installs programs, given as shell text, behind a manager's shims. Returns the environment that uses them. */
export function behindShims(box, { shims, store, lookUp, files = {}, env = () => ({}) }, programs) {
  box.write(files);
  for (const [name, text] of Object.entries<string>(programs)) {
    box.write({
      [`${shims}/${name}`]: script(`#!/bin/sh\nexec "${lookUp}/${name}" "$@"\n`),
      [`${store}/${name}`]: script(`#!/bin/sh\n${text}\n`),
    });
  }
  return { ...env(box), PATH: `${box.path(shims)}:${box.env().PATH}` };
}
