import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../errors.ts';

interface Template {
  path: string;
  text: string;
}

const FIELD = /\{\{(\w+)\}\}/g;

/** Reads a template from the first of `folders` that has it. */
export function readTemplate(folders: readonly string[], name: string): Template {
  const path = folders.map((folder) => join(folder, name)).find((candidate) => existsSync(candidate));
  if (path === undefined) throw new Refusal(`the built-in kit has no templates/${name}`, 'Install dotrig again.');
  return { path, text: new TextDecoder().decode(readFileSync(path)).replaceAll('\r\n', '\n') };
}

/** Fills in each `{{field}}`. A paragraph whose fields are all empty is dropped, and so is a heading left bare. */
export function fill({ path, text }: Template, fields: Readonly<Record<string, string>>): string {
  const valueOf = (name = ''): string => {
    const value = Object.hasOwn(fields, name) ? fields[name] : undefined;
    if (value !== undefined) return value;
    throw new Refusal(`{{${name}}} is not a field`, `Use one of ${Object.keys(fields).join(', ')}.`, { path });
  };
  const isKept = (part: string): boolean => {
    const values = [...part.matchAll(FIELD)].map(([, name]) => valueOf(name));
    return values.length === 0 || values.some((value) => value !== '');
  };
  const sections = text.split(/^(?=## )/m).map((section) => section.trim().split(/\n{2,}/));
  const kept = sections.map((section) => section.filter(isKept));
  const paragraphs = kept.filter((section) => section.length > 1 || !/^## .*$/.test(section[0] ?? '')).flat();
  return `${paragraphs.join('\n\n').replace(FIELD, (_field, name: string) => valueOf(name))}\n`;
}
