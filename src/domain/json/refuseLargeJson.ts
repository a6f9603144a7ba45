import { DoubtError } from '../errors';
import { MAX_JSON_LENGTH, MAX_JSON_VALUES } from '../limits';

/** each value but the outermost follows a comma or an opening bracket */
const countValuesAndLines = (json: string): number => {
  let [values, lines, isInString] = [0, 0, false];
  for (let at = 0; at < json.length; at += 1) {
    const character = json[at];
    if (character === '\n') lines += 1;
    else if (character === '\\') at += 1;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === ',') values += 1;
    else if ((character === '{' || character === '[') && json[at + 1] !== '}' && json[at + 1] !== ']')
      values += 1;
  }
  return Math.max(values, lines);
};

/** judged on the text, since parsing such a file would take a hundred times its size in memory */
export const refuseLargeJson = ({ json, file }: { json: string; file: string }): void => {
  const refuse = (limit: string): never => {
    throw new DoubtError(`the file is larger than the limit of ${limit}`, {
      file,
      mend: 'check that it is the right file, and shorten it',
    });
  };
  if (json.length > MAX_JSON_LENGTH) refuse(`${MAX_JSON_LENGTH / 2 ** 20} MB of JSON`);
  if (json.length > MAX_JSON_VALUES && countValuesAndLines(json) > MAX_JSON_VALUES)
    refuse(`${MAX_JSON_VALUES} JSON values or lines`);
};
