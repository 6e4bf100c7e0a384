import { Refusal } from '../errors.ts';

export function run(): number {
  throw new Refusal('doctor is not available yet', 'See dotrig --help.');
}
