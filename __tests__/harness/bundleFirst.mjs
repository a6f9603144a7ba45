import { execFileSync } from 'node:child_process';

// tests run the bundles, so a stale one would test yesterday's code
export default () => {
  execFileSync(process.execPath, ['scripts/bundle.mjs'], { stdio: 'inherit' });
};
