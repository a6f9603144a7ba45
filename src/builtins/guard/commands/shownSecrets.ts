import type { ProgramCall, Trace, Value } from '../../../shell/Trace';
import { findSecrets } from '../../secrets/findSecrets';
import { dangerByRules } from '../programs/rules';
import { FETCHED_SECRETS } from '../programs/services';
import { SECRET_NAME } from '../routine';
import { linesPickedBy } from '../sensitive/showsSecret';
import type { Danger } from './Danger';

const SHOWS_VARIABLE: Danger = {
  does: 'prints a secret from the environment',
  instead: 'List only names, with `env | cut -d= -f1`',
  asks: true,
};

// This keeps the time short in a loop that prints thousands of values.
const MOST_VALUES = 200;

/** .what = Gives the harm that a program would do if its output were shown. */
export const dangerIfShown = (run: ProgramCall): Danger | undefined => dangerByRules(run, [FETCHED_SECRETS]);

const dangerOfValue = async ({ run, isEnvironment, searches }: Value): Promise<Danger | undefined> => {
  if (!isEnvironment)
    return run && searches.every(({ pattern, isInverted }) => isInverted || SECRET_NAME.test(pattern))
      ? dangerIfShown(run)
      : undefined;
  // An agent gives its hooks the environment that it gives its shell.
  const variables = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
  const shown = searches.reduce((lines, search) => linesPickedBy(search, lines), variables);
  return (await findSecrets(shown.join('\n'))).length > 0 ? SHOWS_VARIABLE : undefined;
};

/** .what = Lists the secrets that lie in no file, and that the command's output would show to the model. */
export const listShownSecrets = async ({ shown }: Trace): Promise<{ danger?: Danger; run?: ProgramCall }[]> =>
  Promise.all(
    shown
      .slice(0, MOST_VALUES)
      .map(async (value) => ({ danger: await dangerOfValue(value), run: value.run })),
  );
