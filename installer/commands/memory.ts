import { Refusal } from '../errors.ts';

export function run(): number {
  throw new Refusal('memory is not available yet', 'See dotrig --help.');
}
