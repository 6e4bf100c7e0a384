import { matchesRegex } from '../patterns.ts';

const DELETES = /^\s*(?:\/(?<pattern>.+)\/|(?<from>\d+|\$)(?:,(?<to>\d+|\$))?)\s*(?<negation>!?)\s*d\s*$/;

/** Whether the `d` commands of a script, separated by semicolons, delete all lines of a text. Others are skipped. */
export function deletesEveryLine(script: string, text: string): boolean {
  const commands = script
    .split(';')
    .map((command) => DELETES.exec(command)?.groups)
    .filter((groups) => groups !== undefined);
  const lines = text.trimEnd().split('\n');
  const numberOf = (address = ''): number => (address === '$' ? lines.length : Number(address));
  const isDeleted = (line: string, number: number): boolean =>
    commands.some(({ pattern, from, to = from, negation }) => {
      const isAddressed = pattern ? matchesRegex(pattern, line) : number >= numberOf(from) && number <= numberOf(to);
      return isAddressed === !negation;
    });
  return text.trim() !== '' && lines.every((line, index) => line.trim() === '' || isDeleted(line, index + 1));
}
