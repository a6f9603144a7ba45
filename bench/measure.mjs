import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, newFolder } from './project.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 25);
const BARE = { name: 'node -e 0', args: ['-e', '0'] };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const start = async ({ args, shell, input }, item, env) => {
  const options = { cwd: item.cwd, env: { ...CLEAN_ENV, ...item.env, ...env } };
  const child = shell ? spawn('/bin/sh', ['-c', shell], options) : spawn(process.execPath, args, options);
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  child.stdin.on('error', () => {}).end(input);
  const [status] = await once(child, 'close');
  return { status, text: Buffer.concat(output).toString() };
};

/**
 * A case is `{ name, args }` for Node, or `{ name, calls }` with a `{ shell, input }` for each process of one action.
 * It may have: `cwd`, `env`, `input`, `target` (a ratio), `status` (the exit code it must give), `prints` (a text it
 * must print), `before` (untimed, before each run), `rounds` (fewer, for a slow one), and `discount` (gives the
 * milliseconds of the last run that do not count).
 */
const runOnce = async (item, env) => {
  await item.before?.();
  const started = performance.now();
  const ended = [];
  for (const call of item.calls ?? [item]) ended.push(await start(call, item, env));
  const ms = performance.now() - started - (item.discount?.() ?? 0);
  const { status, text } = ended[0];
  if (status !== (item.status ?? 0) || !text.includes(item.prints ?? ''))
    throw new Error(`"${item.name}" did not do its job (exit ${status}): ${text.slice(0, 2000)}`);
  return ms;
};

const peakMegabytesOf = async (item) => {
  const probe = join(newFolder(), 'peak.cjs');
  const report = JSON.stringify(`${probe}.txt`);
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(${report}, require('fs').readFileSync('/proc/self/status')))`,
  );
  if (process.platform !== 'linux') return '';
  await runOnce(item, { NODE_OPTIONS: `--require ${probe}` });
  // A case that starts no Node leaves no report.
  if (!existsSync(`${probe}.txt`)) return '';
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`${probe}.txt`, 'utf8'))[1]) / 1024);
};

/** Each round runs every case once, so that a busy moment of the machine falls on all alike. Gives the medians. */
export const measure = async (cases) => {
  const items = [BARE, ...cases].map((item) => ({ ...item, times: [] }));
  // Two untimed rounds fill every cache. A slow case has one, and its median drops what that misses.
  for (let round = -2; round < ROUNDS; round += 1)
    for (const item of items.filter(({ rounds }) => !rounds || (round > -2 && round < rounds))) {
      const ms = await runOnce(item);
      if (round >= 0) item.times.push(ms);
    }
  const results = [];
  for (const item of items) {
    const ms = median(item.times);
    results.push({ ...item, ms, ratio: ms / median(items[0].times), megabytes: await peakMegabytesOf(item) });
  }
  return results;
};
