// `npm run tables`: installs the pinned clients into a scratch folder and rewrites each one's generated.ts.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENT_IDS } from '../installer/clients/ids.ts';
import { withScratch } from '../installer/scratch-folder.ts';
import { installClients } from '../test/support/install-clients.ts';
import { linkTools } from '../test/support/tools.js';
import { generate, generatedFile } from './tables/generate.ts';

const bin = installClients();
for (const id of CLIENT_IDS) {
  const text = await withScratch((makeFolder) => {
    const root = makeFolder();
    const [HOME, cwd, PATH] = ['home', 'project', 'tools'].map((name) => join(root, name));
    mkdirSync(HOME);
    mkdirSync(cwd);
    linkTools(PATH);
    return generate(id, { command: [join(bin, id)], cwd, env: { HOME, PATH } });
  });
  writeFileSync(generatedFile(id), text);
  console.log(`Wrote ${generatedFile(id)}`);
}
