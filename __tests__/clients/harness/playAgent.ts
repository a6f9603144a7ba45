import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { newFolder, type TestProject } from '../../harness/TestProject';
import type { AgentScript } from './AgentScript';
import { clientOf, folderOf, type PinnedAgent } from './pinnedAgents';

export interface Played {
  /** a failed tool call can still end in 0: check the files */
  exitCode: number | null;
  timedOut: boolean;
  /** the steps that the agent never asked for */
  stepsLeft: number;
  stdout: string;
  stderr: string;
  /** each as `{ path, turn, reply, body }` */
  requests: unknown[];
  /** every string in the requests' bodies, unescaped; the agent's own tool calls are among them */
  seenByModel: string;
}

export const DRIVE = fileURLToPath(new URL('drive.mjs', import.meta.url));
export const PATH = `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin`;

export const ISOLATION = [
  // a user who is not root needs a user namespace to own the network namespace
  process.getuid?.() === 0 ? '-n' : '-rn',
  // the PID namespace ends the daemons that an agent leaves behind, as Cline does
  ...['--pid', '--fork', '--kill-child', '--mount-proc'],
  ...['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'],
];

const stringsIn = (value: unknown): string[] => {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
};

/**
 * .what = runs a real agent in the project against a scripted model: loopback only, an empty environment, a fresh
 *   HOME and a dummy key. needs Linux, `unshare`, `ip`, and root or unprivileged user namespaces
 * .why = approvals are off and the file system is shared, so a script's commands really run: keep them harmless
 */
export const playAgent = (input: {
  brain: PinnedAgent;
  project: TestProject;
  script: AgentScript;
}): Played => {
  const { brain, project, script } = input;
  const out = newFolder('agent-');
  const read = (name: string): string => readFileSync(join(out, name), 'utf8');
  try {
    const drive = spawnSync('unshare', [...ISOLATION, process.execPath, DRIVE], {
      env: { PATH },
      input: JSON.stringify({
        brain: clientOf(brain),
        installed: folderOf(brain, script.version),
        repo: project.dir,
        script,
        out,
      }),
      encoding: 'utf8',
    });
    if (drive.status !== 0) throw new Error(`the harness failed: ${drive.stderr || drive.error}`);
    const result = JSON.parse(read('result.json'));
    const bodies = result.requests.map(({ body }: { body: unknown }) => body);
    return {
      ...result,
      stdout: read('stdout.txt'),
      stderr: read('stderr.txt'),
      seenByModel: stringsIn(bodies).join('\n'),
    };
  } finally {
    // Copilot unpacks itself into each fresh HOME
    rmSync(out, { recursive: true, force: true });
  }
};
