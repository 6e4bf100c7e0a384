import { Refusal } from '../errors.ts';

export function run(): number {
  throw new Refusal('run is not available yet', 'See dotrig --help.');
}
