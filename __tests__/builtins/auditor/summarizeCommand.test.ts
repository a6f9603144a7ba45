import fc from 'fast-check';
import { summarizeCommand } from '../../../src/builtins/auditor/turn/noteWork';

test.each([
  ['cat > a <<EOF\nbody\nEOF\nls', 'cat > a <<EOF\n…\nEOF\nls'],
  ['cat <<-"END OF" > a\r\n\tbody\r\n\tEND OF\r\n', 'cat <<-"END OF" > a\n…\n\tEND OF\n'],
  ['paste <<A <<\\B\none\nAB\nA\ntwo\nB', 'paste <<A <<\\B\n…\nA\n…\nB'],
  ["bash -c 'cat > a <<EOF\nbody\nEOF' && ls", "bash -c 'cat > a <<EOF\n…\nEOF' && ls"],
  ['echo "one two" >> notes.txt && npm test', 'echo … >> notes.txt && npm test'],
  ["sed -i 's/one/two/' a.ts b.ts", 'sed -i … a.ts b.ts'],
])('%j is stored as %j', async (command, stored) => {
  expect(await summarizeCommand(command)).toBe(stored);
});

test.each([
  'cat > a <<EOF\n§',
  'cat > a <<EOF\n  EOF\n§\nEOF',
  "cat > a <<EOF\nEOF's end\n§\nEOF",
  'cat > a <<!\n§\n!',
  'git commit -m "$(cat <<EOF\n§\nEOF\n)"',
  'cat > a <<< "§"',
  '> a echo §',
  "echo 'one § > a",
  "printf '%s\\n' one '§' | sudo tee -a a >/dev/null",
  'echo \'{"a":"§"}\' | jq . > a.json',
  '{ echo one; echo §; } > a',
  'exec 3> a; echo § >&3',
  'text="§"; echo "$text" > a',
  'for line in one §; do echo $line >> a; done',
  'put() { echo "$2" > "$1"; }; put a "§"',
  'function put { cat > a <<EOF\n$*\nEOF\n}\nput one §',
  'put() { local text="§"; echo "$text" > a; }; put',
  'export TEXT=§; echo $TEXT > a',
  'x=`echo §`; echo $x > a',
  'ssh host "echo \\"§\\" > a"',
  "bash -c 'echo §' > a",
  'echo § | base64 -d | dd of=a',
  'echo "+§" | git apply',
  'sed -i.bak s/one/§/g a',
  "find . -exec sed -i '' -e '3i\\\n§' {} +",
  "perl -pi -e 's/one/§/' a",
  'jq \'.name = "§"\' a.json > b.json',
  "python3 -c \"open('a', 'w').write('§')\"",
  'node -e \'require("fs").writeFileSync("a", "§")\'',
  'node -p \'"§"\' > a',
  "apply_patch '*** Begin Patch\n*** Add File: a\n+§\n*** End Patch'",
  "Set-Content -Path a -Value '§'",
  "@'\n§\n'@ | Out-File a",
  `echo '§${' and more'.repeat(20_000)}' > a`,
])('text on its way to a file is left out: case %#', async (shape) => {
  const stored = await summarizeCommand(shape.replace('§', 'private'));
  expect(stored).not.toContain('private');
  expect(stored).toContain('…');
});

test.each([
  'cat <<< word\nls\nword',
  'echo $((1 << 2))\nls',
  'grep "cout << name" a.cc\nls',
  'echo "select 1" | psql 2> errors.log',
  'echo done >&2; npm test > /dev/null',
  "sed -n '1,20p' a.ts",
  'try() { npm test "$1" 2> errors.log; }; try dates',
  'npm test -- -t "writes a file" 2>&1 | tee test.log',
  'node -e "console.log([1].map((n) => n))"',
  'git commit -m "map a -> b, and echo it"',
])('a command that spells out no file is kept whole: %j', async (command) => {
  expect(await summarizeCommand(command)).toBe(command);
});

test('no command is too broken or too deep to record', async () => {
  const pieces = [...' ;|&\n(){}$"\'`\\>=a', '<<', 'echo ', 'sed -i ', 'for ', 'bash -c '];
  const commands = fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 }), {
    seed: 1,
    numRuns: 2000,
  });
  for (const command of [...commands, `${'$('.repeat(5000)}> a`, '<<a '.repeat(200_000)])
    expect((await summarizeCommand(command)).length).toBeLessThanOrEqual(500);
});

test('a command is read no further than its thousandth substitution', async () => {
  const script = (count: number): string => `cat > a <<EOF\n${'$(date)\n'.repeat(count)}EOF\nls`;
  expect(await summarizeCommand(script(999))).toBe('cat > a <<EOF\n…\nEOF\nls');
  expect(await summarizeCommand(script(1001))).toMatch(/^cat > a <<EOF\n…\s*…$/);
});

test('a long command is cut to 500 characters, never inside one', async () => {
  expect(await summarizeCommand(`echo ${'😀'.repeat(400)}`)).toBe(`echo ${'😀'.repeat(247)}…`);
  expect(await summarizeCommand(`echo  ${'😀'.repeat(400)}`)).toBe(`echo  ${'😀'.repeat(246)}…`);
});
