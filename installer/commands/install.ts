import { Refusal } from '../errors.ts';

export function run(): number {
  throw new Refusal('install is not available yet', 'See dotrig --help.');
}
