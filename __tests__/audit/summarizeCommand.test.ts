import { summarizeCommand } from '../../src/runtime/audit/turn/summarizeCommand';

test.each([
  ['cat > a <<EOF\nbody\nEOF\nls', 'cat > a <<EOF\n…\nEOF\nls'],
  ['cat <<-"END OF" > a\r\n\tbody\r\n\tEND OF\r', 'cat <<-"END OF" > a\r\n…\n\tEND OF\r'],
  ['paste <<A <<\\B\none\nAB\nA\ntwo\nB', 'paste <<A <<\\B\n…\nA\n…\nB'],
  ["bash -c 'cat > a <<EOF\nbody\nEOF' && ls", "bash -c 'cat > a <<EOF\n…\nEOF' && ls"],
])('the body of a here-document is left out: %j', async (command, stored) => {
  expect(await summarizeCommand(command)).toBe(stored);
});

test.each(['cat <<< word\nls\nword', 'echo $((1 << 2))\nls', 'grep "cout << name" a.cc\nls'])(
  'what only looks like one hides no command: %j',
  async (command) => {
    expect(await summarizeCommand(command)).toBe(command);
  },
);

test('a long command is cut to 500 characters, never inside one', async () => {
  expect(await summarizeCommand(`echo ${'😀'.repeat(400)}`)).toBe(`echo ${'😀'.repeat(247)}…`);
  expect(await summarizeCommand(`echo  ${'😀'.repeat(400)}`)).toBe(`echo  ${'😀'.repeat(246)}…`);
});
