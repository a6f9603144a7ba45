import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { CLEAN_ENV, type Json, newFolder, PRODUCT } from '../../harness/TestProject';
import type { Hub } from './startHub.mjs';

export const ACTION: Json = parse(readFileSync(join(PRODUCT, 'action.yml'), 'utf8'));

export interface Command {
  name: string;
  properties: Record<string, string>;
  message: string;
}

export interface Step {
  status: number;
  /** without the lines that register a secret, which the runner does not show */
  log: string;
  /** those that the runner would obey */
  commands: Command[];
  /** the last error, which gives the step's verdict */
  verdict: string;
  outputs: Record<string, string>;
  summary: string;
}

export interface StepOptions {
  event?: string;
  payload?: object;
  inputs?: Record<string, string>;
  /** undefined unsets a variable */
  env?: Record<string, string | undefined>;
}

/** as the runner reads them: `::name::` after any indent, and `##[name]` anywhere, except while they are stopped */
const parseCommands = (output: string): Command[] => {
  const commands: Command[] = [];
  let resume: string | null = null;
  for (const line of output.split(/\r\n?|\n/)) {
    const [, name, list, message = ''] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)/.exec(line) ?? /##\[([\w-]+)(?: (.*?))?\](.*)/.exec(line) ?? [];
    if (!name) continue;
    const pairs = list?.split(',').map((pair) => decodeURIComponent(pair).split(/=(.*)/s)) ?? [];
    if (resume) resume = name === resume ? null : resume;
    else if (name === 'stop-commands') resume = message;
    else commands.push({ name, properties: Object.fromEntries(pairs), message: decodeURIComponent(message) });
  }
  return commands;
};

/** runs the bundle that action.yml names, with the runner's variables and action.yml's defaults */
export const runAction = async (
  { workspace, hub }: { workspace: string; hub: Pick<Hub, 'env' | 'token' | 'repository'> },
  { event = 'push', payload = {}, inputs, env }: StepOptions,
): Promise<Step> => {
  const temp = newFolder('runner-');
  const fileWith = (name: string, content: string): string => {
    writeFileSync(join(temp, name), content);
    return join(temp, name);
  };
  const defaults = Object.entries<Json>(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']);
  const values = { ...Object.fromEntries(defaults), token: hub.token, repository: hub.repository, ...inputs };
  const child = spawn(process.execPath, [join(PRODUCT, ACTION.runs.main)], {
    cwd: workspace,
    env: {
      ...CLEAN_ENV,
      ...hub.env,
      ...Object.fromEntries(
        Object.entries(values).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]),
      ),
      RUNNER_TEMP: temp,
      GITHUB_WORKSPACE: workspace,
      GITHUB_REPOSITORY: hub.repository,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: fileWith(
        'event',
        JSON.stringify({ repository: { default_branch: 'main' }, ...payload }),
      ),
      GITHUB_OUTPUT: fileWith('output', ''),
      GITHUB_STEP_SUMMARY: fileWith('summary', ''),
      ...env,
    },
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const commands = parseCommands(stdout + stderr);
  const outputs = readFileSync(join(temp, 'output'), 'utf8').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
  return {
    status,
    log: (stdout + stderr).replace(/^::add-mask::.*\n/gm, ''),
    commands,
    verdict: commands.findLast(({ name }) => name === 'error')?.message ?? '',
    outputs: Object.fromEntries(Array.from(outputs, ([, name, , value]) => [name, value])),
    summary: readFileSync(join(temp, 'summary'), 'utf8'),
  };
};
