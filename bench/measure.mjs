import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN_ENV, newFolder } from './project.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 25);
const BARE = { name: 'node -e 0', args: ['-e', '0'] };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * A case is `{ name, args }` for Node, with any of: `cwd`, `env`, `input`, `target` (a ratio), `status` (the exit
 * code it must give), `prints` (a text it must print), `before` (untimed, before each run), `rounds` (fewer, for a slow one),
 * and `discount` (gives the milliseconds of the last run that do not count).
 */
const runOnce = async (item, nodeFlags = []) => {
  await item.before?.();
  const started = performance.now();
  const child = spawn(process.execPath, [...nodeFlags, ...item.args], {
    cwd: item.cwd,
    env: { ...CLEAN_ENV, ...item.env },
  });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  child.stdin.on('error', () => {}).end(item.input);
  const [status] = await once(child, 'close');
  const ms = performance.now() - started - (item.discount?.() ?? 0);
  const text = Buffer.concat(output).toString();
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
  await runOnce(item, ['--require', probe]);
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`${probe}.txt`, 'utf8'))[1]) / 1024);
};

/** Each round runs every case once, so that a busy moment of the machine falls on all alike. Gives the medians. */
export const measure = async (cases) => {
  const items = [BARE, ...cases].map((item) => ({ ...item, times: [] }));
  // two untimed rounds fill every cache
  for (let round = -2; round < ROUNDS; round += 1)
    for (const item of items.filter(({ rounds = ROUNDS }) => round < rounds)) {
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
