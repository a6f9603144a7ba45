import { spawnSync } from 'node:child_process';

// anyone but root needs a user namespace to make a network one
const AS_USER = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];

/** runs a command where the only network is the loopback, ends all that it started, and gives its exit code */
export const runOnLoopback = ({ command, env }) => {
  const isolation = [...AS_USER, '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
  // the shell stays as process 1, which reaps the orphans
  const script = ['sh', '-c', 'ip link set lo up && "$@"; exit $?', 'sh', ...command];
  const { status, error } = spawnSync('unshare', [...isolation, ...script], {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (error) throw error;
  return status ?? 1;
};
