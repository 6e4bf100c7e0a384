import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const sourceDir = dirname(dirname(fileURLToPath(import.meta.url)));
export const packageDir = dirname(sourceDir);
export const hooksDir = join(sourceDir, 'hooks');
