// Sends the agent back to work while the project's scripts/test.sh fails.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const SCRIPT = 'scripts/test.sh';

// An agent that was sent back once may stop, since it may be unable to fix the tests.
const { stop_hook_active: wasSentBack } = JSON.parse(readFileSync(0, 'utf8'));
if (wasSentBack || !existsSync(SCRIPT)) process.exit(0);

const { status, stdout, stderr } = spawnSync('bash', [SCRIPT], { encoding: 'utf8', maxBuffer: 2 ** 28 });
if (status !== 0) {
  console.error(`The tests fail. Fix them before you stop.\n${`${stdout}${stderr}`.slice(-2000)}`);
  process.exitCode = 2;
}
