// What Codex says about itself.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { driveCodex } from '../../installer/clients/driver/codex.ts';
import type { Launch } from '../../installer/clients/driver/launch.ts';
import { outputOf } from './ask.ts';
import { configTables } from './codex-config.ts';
import type { Schema } from './json-schema.ts';
import type { Tables } from './render.ts';

interface Model {
  slug: string;
  supported_reasoning_levels: { effort: string }[];
  tool_mode?: string;
  experimental_supported_tools: string[];
}

interface Tool {
  type: string;
  name?: string;
  description?: string;
  /** Of a namespace, or of the input item that carries the tools. */
  tools?: Tool[];
}

export function bundledModels(how: Launch): Model[] {
  return (JSON.parse(outputOf(how, ['debug', 'models', '--bundled'])) as { models: Model[] }).models;
}

/** The types of the app server's protocol, by name. */
export function protocolTypes(how: Launch): Record<string, Schema> {
  const folder = join(how.env.HOME, 'protocol');
  outputOf(how, ['app-server', 'generate-json-schema', '--experimental', '--out', folder]);
  const text = readFileSync(join(folder, 'codex_app_server_protocol.v2.schemas.json'), 'utf8');
  return (JSON.parse(text) as { definitions: Record<string, Schema> }).definitions;
}

/** `exec` runs JavaScript, and its description has a heading for each tool that the code can call. */
function namesOf({ type, name = type, description = '', tools }: Tool): string[] {
  if (tools) return tools.flatMap(namesOf);
  return [name, ...(description.match(/(?<=^### `)\w+(?=`)/gm) ?? [])];
}

/** The tools that `codex exec` offers, with one run for each kind of model. */
export async function offeredTools(how: Launch): Promise<string[]> {
  const kindOf = (model: Model): string => [model.tool_mode, ...model.experimental_supported_tools].join();
  const slugs = new Map(bundledModels(how).map((model) => [kindOf(model), model.slug])).values();
  const names: string[] = [];
  for (const slug of slugs) {
    const { requests, stderr } = await driveCodex(how, { args: ['--skip-git-repo-check', '--model', slug] });
    const [request] = requests;
    if (!request) throw new Error(`Codex sent no request for ${slug}: ${stderr}`);
    const carriers = (request.input as Tool[]).filter(({ tools }) => tools);
    names.push(...[...((request.tools ?? []) as Tool[]), ...carriers].flatMap(namesOf));
  }
  return names.sort();
}

export async function codexTables(how: Launch): Promise<Tables> {
  const models = bundledModels(how);
  const events = protocolTypes(how).HookEventName?.enum ?? [];
  return {
    // The protocol has them in camelCase, and hooks.json in PascalCase.
    CODEX_EVENTS: events.map((event) => event.replace(/^./, (first) => first.toUpperCase())),
    CODEX_TOOLS: await offeredTools(how),
    CODEX_CATALOG: models.map(({ slug }) => slug),
    CATALOG_EFFORTS: models.flatMap((model) => model.supported_reasoning_levels.map(({ effort }) => effort)),
    ...(await configTables(how)),
  };
}
