// Formats the file that the agent has just changed. A formatter that is not installed is skipped.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

const FORMATTERS = [
  [/\.go$/, 'gofmt', '-w'],
  [/\.py$/, 'ruff', 'format'],
  [/\.([cm]?[jt]sx?|css|json|md)$/, 'node_modules/.bin/prettier', '--write'],
];

const { file_path: path } = JSON.parse(readFileSync(0, 'utf8')).tool_input;
// The edit may have deleted the file.
if (!existsSync(path)) process.exit(0);

if (/[^\n]$/.test(readFileSync(path, 'utf8'))) appendFileSync(path, '\n');
const [, program, ...args] = FORMATTERS.find(([names]) => names.test(path)) ?? [];
const run = program && spawnSync(program, [...args, path], { encoding: 'utf8' });

// After a tool, exit code 2 gives the message to the model.
if (run?.status) {
  console.error(`${program} could not format ${path}:\n${run.stderr}`);
  process.exitCode = 2;
}
