import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chosenBrains, folderOf, packageOf } from './pinnedAgents';

/** installs each chosen agent at its pinned version, unless it is there; together they take over 3 GB */
const installAgents = (): void => {
  for (const brain of chosenBrains()) {
    const [folder, pinned] = [folderOf(brain), packageOf(brain)];
    // written last, so that an interrupted install is done again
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
