// Times whole processes beside `node -e 0`, in turns, and prints the ratios.
// Usage: npm run bench [-- suite…]. ROUNDS sets the number of turns; PEERS=0 leaves out the peers, which are installed on first use.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { measure } from './measure.mjs';

const all = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace('.mjs', ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) throw new Error(`no suite "${unknown}"; there are ${all.join(', ')}`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of chosen) {
  const started = performance.now();
  // a suite gives `{ cases, close? }`; see measure.mjs for a case
  const { cases, close } = await (await import(`./suites/${name}.mjs`)).default();
  console.log(`\n| ${name} | ms | ÷ bare Node | target | peak MB |\n| --- | --: | --: | --: | --: |`);
  for (const { name, ms, ratio, target, megabytes } of await measure(cases)) {
    const verdict = target ? `${target}${ratio > target ? ' missed' : ''}` : '';
    console.log(`| ${name} | ${ms.toFixed(1)} | ${ratio.toFixed(2)} | ${verdict} | ${megabytes} |`);
  }
  await close?.();
  console.log(`\nThe suite took ${Math.round((performance.now() - started) / 1000)} s.`);
}
