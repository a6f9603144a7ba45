import fc from 'fast-check';
import { isRoutineCommand } from '../../src/guards/routine';
import { traceShell } from '../../src/shell/traceShell';

test.each([
  'git status',
  'cd api && npm test 2>&1 | tail -20',
  `rg -n "a|b" src/*.ts; git commit -m 'x > y'`,
])('%j is routine', (command) => {
  expect(isRoutineCommand(command, '/app')).toBe(true);
});

test('in a routine command, the parser finds no other program and no changed file', () => {
  const pieces = [' ls', ' touch', ' a', ' 2>&1', ' 2>/dev/null', ' && ', '$(touch)', ...' ;|&\n\'"`\\#<>'];
  const rest = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 7 });
  const samples = fc.sample(rest, { seed: 1, numRuns: 50_000 });
  const commands = new Set(
    samples.flatMap((text) => [`ls${text}`, `ls ${text}`]).filter((text) => isRoutineCommand(text, '/app')),
  );
  expect(commands.size).toBeGreaterThan(300);
  for (const command of commands) {
    const { runs, changes } = traceShell({ command, cwd: '/app', root: '/app' });
    expect(runs.filter(({ name }) => name !== 'ls')).toEqual([]);
    expect(changes.filter(({ path }) => path !== '/dev/null')).toEqual([]);
  }
});
