// Refuses a change to a file that says in its first lines that a program wrote it.
import { existsSync, readFileSync } from 'node:fs';

const { file_path: path } = JSON.parse(readFileSync(0, 'utf8')).tool_input;
const opening = existsSync(path) ? readFileSync(path, 'utf8').split('\n', 5).join('\n') : '';

if (/@generated\b|generated .*DO NOT EDIT/i.test(opening)) {
  console.error(`${path} is generated. Change its source, and run the generator.`);
  process.exitCode = 2;
}
