import type { Context } from '../../context.ts';
import { attempt } from '../../errors.ts';
import { withScratch } from '../../scratch-folder.ts';
import type { Client } from '../model.ts';
import { launch } from './launch.ts';
import { linkVersionManagers } from './version-managers.ts';

export interface Description {
  version: string | undefined;
  models?: string[];
}

const TIMEOUT_MS = 5000;

function modelsIn(catalog: string): string[] | undefined {
  return attempt(() => (JSON.parse(catalog) as { models: { slug: string }[] }).models.map(({ slug }) => slug));
}

/** Asks a client about itself, in a throwaway home: even these questions make Codex write to its folder. */
export function describeClient(
  context: Context,
  { listModels }: Client,
  program: string,
  PATH: string,
): Promise<Description> {
  const ask = async (home: string): Promise<Description> => {
    const env = { ...linkVersionManagers(context, program, home), HOME: home, PATH };
    const how = { command: [program] as const, cwd: home, env, timeoutMs: TIMEOUT_MS };
    const [version, catalog] = await Promise.all([launch(how, ['--version']), listModels && launch(how, listModels)]);
    return { version: /\d+\.\d+\.\d+/.exec(version.stdout)?.[0], models: catalog && modelsIn(catalog.stdout) };
  };
  // A client that cannot be started has no version to tell, and the checks do not depend on one.
  return withScratch((makeFolder) => ask(makeFolder())).catch(() => ({ version: undefined }));
}
