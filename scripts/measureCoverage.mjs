// Runs the tests, and lists the source lines that none of them reached through a built bundle.
// Usage: npm run coverage [-- jest's arguments]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eachMapping, TraceMap } from '@jridgewell/trace-mapping';

const [maps, reports] = ['maps-', 'reports-'].map((prefix) => mkdtempSync(join(tmpdir(), prefix)));
const readModule = (name) => JSON.parse(readFileSync(join(maps, name), 'utf8'));

/** Each module has a flag for each of its characters. */
const reached = new Map();

const addScript = ({ url, functions }) => {
  const [, build, id] = /^rhachet-hooks:(\w+)#(.+)/.exec(url) ?? [];
  const name = encodeURIComponent(`${build}#${id}`);
  const factory = functions.find(({ functionName }) => functionName === id);
  if (!factory || !existsSync(join(maps, name))) return;
  if (!reached.has(name)) reached.set(name, new Uint8Array(readModule(name).code.length));
  const all = reached.get(name);
  // The loader wraps a module's code in a function, which ends in a line break and a brace.
  const shift = factory.ranges[0].endOffset - 2 - all.length;
  const ran = new Uint8Array(all.length);
  // Outer ranges come first, and inner ones overrule them.
  for (const { startOffset, endOffset, count } of functions.flatMap(({ ranges }) => ranges))
    ran.fill(count > 0 ? 1 : 0, Math.max(0, startOffset - shift), Math.max(0, endOffset - shift));
  for (let at = 0; at < ran.length; at += 1) all[at] |= ran[at];
};

/** Thousands of processes each write a report, so the reports are taken in as they come. */
const collect = () => {
  for (const file of readdirSync(reports).map((name) => join(reports, name)))
    try {
      JSON.parse(readFileSync(file, 'utf8')).result.forEach(addScript);
      rmSync(file);
    } catch {
      // It is still being written.
    }
};

const env = { ...process.env, SOURCE_MAPS: maps, COVERAGE_REPORTS: reports };
const tests = spawn('npm', ['test', '--', ...process.argv.slice(2)], { env, stdio: 'inherit' });
const timer = setInterval(collect, 2000);
[process.exitCode] = await once(tests, 'close');
clearInterval(timer);
collect();

/** This tells, by source file and then by line, whether any module ran that line. */
const sources = new Map();
for (const name of readdirSync(maps)) {
  const { code, map } = readModule(name);
  const lines = code.split('\n');
  let offset = 0;
  const starts = lines.map(({ length }) => {
    offset += length + 1;
    return offset - length - 1;
  });
  eachMapping(new TraceMap(map), (mapping) => {
    const { originalLine, generatedLine, generatedColumn } = mapping;
    const source = mapping.source?.replace('../', '');
    if (!source?.startsWith('src/')) return;
    if (!sources.has(source)) sources.set(source, new Map());
    const ran = reached.get(name)?.[starts[generatedLine - 1] + generatedColumn] === 1;
    sources.get(source).set(originalLine, ran || sources.get(source).get(originalLine));
  });
}

const totals = { all: 0, missed: 0 };
for (const [source, lines] of [...sources].sort()) {
  const missed = [...lines].flatMap(([line, ran]) => (ran ? [] : line)).sort((a, b) => a - b);
  totals.all += lines.size;
  totals.missed += missed.length;
  if (missed.length > 0) console.log(`${source} (${missed.length}): ${missed.join(' ')}`);
}
console.log(`${totals.all - totals.missed} of ${totals.all} lines were reached through a bundle`);
for (const folder of [maps, reports]) rmSync(folder, { recursive: true });
