import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

/** What npm needs to reach the registry, and nothing else of the caller's environment. */
export function registryEnv() {
  const wanted = /^(npm_config_registry|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|(https?|no)_proxy)$/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => wanted.test(name))),
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
    npm_config_cache: process.env.npm_config_cache ?? join(homedir(), '.npm'),
  };
}

/** Installs pinned packages into a scratch folder, once, and returns the folder that holds their programs. */
export function installPinned(packages) {
  const name = packages.join('-').replace(/[^\w.-]+/g, '_');
  const folder = join(tmpdir(), `dotrig-${userInfo().uid}-${name}`);
  if (!existsSync(folder)) {
    const staging = mkdtempSync(`${folder}.`);
    const home = join(staging, 'home');
    mkdirSync(home);
    try {
      execFileSync('npm', ['install', '--prefix', staging, '--no-audit', '--no-fund', ...packages], {
        env: { PATH: process.env.PATH, HOME: home, ...registryEnv() },
        stdio: 'inherit',
      });
      if (!existsSync(folder)) renameSync(staging, folder);
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
  return join(folder, 'node_modules/.bin');
}
