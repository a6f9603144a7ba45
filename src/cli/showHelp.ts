import { version } from '../../package.json';
import { InputError } from '../domain/errors';
import { print } from '../support/print';
import { suggest } from '../support/suggest';
import { COMMAND_HELP } from './commandHelp';
import type { ExitCode } from './parseFlags';

const overview =
  (): string => `rhachet-hooks keeps coding agents' hook configs in sync with the roles that declare them.

usage: rhachet-hooks <command> [flags]

${Object.entries(COMMAND_HELP)
  .map(([name, { summary }]) => `  ${name.padEnd(15)}${summary}`)
  .join('\n')}

exit codes: 0 in sync or fixed, 1 drift or a broken hook, 2 could not tell

examples:
  rhachet-hooks init --roles mechanic --hooks
  rhachet-hooks check
  rhachet-hooks sync --help
`;

/** Answers `--help`, `help <command>`, `--version`, and a command that does not exist. */
export const showHelp = ({ name, args }: { name: string; args: string[] }): ExitCode => {
  const topic = name === 'help' ? (args[0] ?? '') : name;
  const known = Object.keys(COMMAND_HELP);
  const help = known.includes(topic) ? COMMAND_HELP[topic] : undefined;
  if (help) print(`rhachet-hooks ${topic}: ${help.summary}\n\n${help.details}\n`);
  else if (topic === '--version' || topic === '-v') print(`${version}\n`);
  else if (['', '--help', '-h'].includes(topic)) print(overview());
  else
    throw new InputError(`unknown command "${topic}"${suggest({ word: topic, known })}`, {
      fix: `start with one of ${known.join(', ')}`,
    });
  return name === '' ? 2 : 0;
};
