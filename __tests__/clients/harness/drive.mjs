// Runs inside the namespaces that playAgent makes: starts the mock model, runs the agent once for each
// prompt in one fresh HOME, and records what happened in the folder `out`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AGENTS } from './agents/index.mjs';
import { startMock } from './mock/startMock.mjs';

const addresses = Object.values(networkInterfaces()).flat();
if (addresses.some((address) => !address.internal))
  throw new Error('this network is not loopback-only: start the agent through playAgent');

// in an agent's UI, stdin is the terminal, so the job comes in a file
const [jobFile] = process.argv.slice(2);
const { brain, installed, repo, script, out, isInUi } = JSON.parse(readFileSync(jobFile ?? 0, 'utf8'));
const { prompts = [script.prompt ?? 'Do the task.'], trust = true, model, timeoutSeconds = 90 } = script;
const agent = AGENTS[brain];
if (prompts.length > 1 && !agent.resume) throw new Error(`the harness sends ${brain} only one prompt`);
if (prompts.length > 1 && script.args) throw new Error('`args` replaces the prompt: use `extraArgs`');

const toReply = ({ do: action, tokens, ...step }) => ({
  ...(action ? agent.tools[action]({ ...step, path: step.path && resolve(repo, step.path) }, model) : step),
  tokens,
});

const mock = await startMock((script.steps ?? []).map(toReply), script.sideReply);
const launches = prompts.map((prompt) => agent.launch({ url: mock.url, repo, prompt, trust, model }));
const [{ files, env, setup }] = launches;

const home = mkdtempSync(join(out, 'home-'));
for (const [file, text] of Object.entries({ ...files, ...script.homeFiles })) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), text.replaceAll('{{url}}', mock.url).replaceAll('{{repo}}', repo));
}

const bin = [agent.bin ?? `.bin/${brain}`]
  .flat()
  .map((path) => join(installed, 'node_modules', path))
  .find(existsSync);
const cwd = resolve(repo, script.cwd ?? '.');
const options = {
  cwd,
  env: {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: mkdtempSync(join(out, 'tmp-')),
    PWD: cwd,
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
    ...env,
    ...script.env,
  },
  stdio: ['ignore', openSync(join(out, 'stdout.txt'), 'w'), openSync(join(out, 'stderr.txt'), 'w')],
};

if (setup && spawnSync(bin, setup, { ...options, timeout: 60_000 }).status !== 0)
  throw new Error(`setting up ${brain} failed: ${readFileSync(join(out, 'stderr.txt'), 'utf8')}`);

const endGroupOf = (child) => {
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // the group is already gone
  }
};

const runAgent = async (args) => {
  // a process group of its own, so that only its descendants are ever signalled
  const child = spawn(bin, args, { ...options, ...(isInUi ? { stdio: 'inherit' } : { detached: true }) });
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    endGroupOf(child);
  }, timeoutSeconds * 1000);
  const [exitCode] = await once(child, 'exit');
  clearTimeout(timer);
  endGroupOf(child);
  return { exitCode, timedOut };
};

let ending;
for (const [index, { args }] of launches.entries()) {
  const resume = index > 0 ? agent.resume : [];
  ending = await runAgent(script.args ?? [...args, ...resume, ...(script.extraArgs ?? [])]);
  if (ending.exitCode !== 0) break;
}

// Cline exits without waiting for its last hook
const isHook = (pid) => spawnSync('grep', ['-qa', 'clinerules/hooks/', `/proc/${pid}/cmdline`]).status === 0;
const hasHookLeft = () => readdirSync('/proc').some((name) => /^\d+$/.test(name) && isHook(name));
for (let tries = 0; brain === 'cline' && tries < 100 && hasHookLeft(); tries++) await sleep(100);

const result = { ...ending, stepsLeft: mock.stepsLeft(), requests: mock.requests };
writeFileSync(join(out, 'result.json'), JSON.stringify(result));
// as the first process of its namespace, this takes with it whatever the agent left running
process.exit(0);
