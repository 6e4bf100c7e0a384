import type { Command } from 'commander';
import { Refusal } from '../errors.ts';

export function completionOf(_program: Command): () => number {
  throw new Refusal('completion is not available yet', 'See dotrig --help.');
}
