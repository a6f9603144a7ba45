// Stands in for `bd`, which stores nothing without dolt. Its beads and calls are kept in bd.json beside it.
const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { parseArgs } = require('node:util');

const file = join(__dirname, 'bd.json');
const state = JSON.parse(readFileSync(file, 'utf8'));
const args = process.argv.slice(2);
const { values: flags, positionals } = parseArgs({ args, strict: false, allowPositionals: true });
const [verb, id] = positionals;
const bead = state.beads.find((candidate) => candidate.id === id);

const verbs = {
  list: () =>
    state.beads.filter(({ labels }) => labels.some((label) => flags['label-any'].split(',').includes(label))),
  create: () => {
    const { title, description, labels } = flags;
    state.beads.push({
      id: `app-${state.calls.length}`,
      title,
      description,
      labels: labels.split(','),
      status: 'open',
    });
    return state.beads.at(-1);
  },
  update: () =>
    bead && [Object.assign(bead, { status: flags.status ?? bead.status, notes: flags['append-notes'] })],
  close: () => bead && [Object.assign(bead, { status: 'closed' })],
};

state.calls.push(args);
const answer = process.env.BD_FAIL ? undefined : verbs[verb]();
writeFileSync(file, JSON.stringify(state));
if (process.env.BD_HANG_AFTER === verb) setTimeout(() => {}, 60_000);
else
  console.log(
    JSON.stringify(answer ?? { error: process.env.BD_FAIL ?? `no issue found matching "${id}"` }, null, 2),
  );
process.exitCode = answer ? 0 : 1;
