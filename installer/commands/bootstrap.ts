import { Refusal } from '../errors.ts';

export function run(): number {
  throw new Refusal('bootstrap is not available yet', 'See dotrig --help.');
}
