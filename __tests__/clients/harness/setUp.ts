import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chosenAgents, folderOf, olderVersionsOf, packageOf } from './pinnedAgents';

/** Installs each pinned version of the chosen agents, unless it is there. Together they take about 5 GB. */
const installAgents = (): void => {
  const installs = chosenAgents().flatMap((brain) =>
    [undefined, ...olderVersionsOf(brain)].map((older) => ({
      folder: folderOf(brain, older),
      pinned: packageOf(brain, older),
    })),
  );
  for (const { folder, pinned } of installs) {
    // The stamp is written last, so that an interrupted install is done again.
    const stamp = join(folder, 'node_modules/.installed');
    if (existsSync(stamp) && readFileSync(stamp, 'utf8').trim() === pinned) continue;
    mkdirSync(folder, { recursive: true });
    const flags = ['--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', '--prefix', folder, ...flags, pinned], { stdio: 'inherit' });
    writeFileSync(stamp, `${pinned}\n`);
  }
};

export default (): void => {
  execFileSync('npm', ['run', '--silent', 'bundle'], { stdio: 'inherit' });
  installAgents();
};
