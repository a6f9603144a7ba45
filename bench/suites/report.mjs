import { join } from 'node:path';
import { newFolder, PRODUCT, write } from '../project.mjs';

const listOf = (length, make) => Array.from({ length }, (_, index) => make(index));

/** every third repository has 30 findings and their diff, and every tenth a broken hook */
const reportOf = (index) => {
  const count = index % 3 === 0 ? 30 : 0;
  const findingOf = (kind, line) => ({
    kind,
    author: 'repo=acme/role=mechanic',
    file: '.claude/settings.json',
    line,
    event: 'PreToolUse Bash',
    command: `./node_modules/.bin/rhachet run --repo acme --role mechanic --init hook${line}`,
    problem: 'is declared but not in the config, so it never runs',
  });
  return {
    repository: `acme/service-${index}`,
    status: count > 0 ? 'drift' : 'in-sync',
    roles: listOf(7, (role) => ({
      author: `repo=r${role % 4}/role=r${role}`,
      source: { kind: 'package', name: `rhachet-roles-r${role % 4}`, version: `1.${index % 9}.0` },
    })),
    findings: [
      ...listOf(count, (line) => findingOf('missing', line)),
      ...listOf(index % 10 === 0 ? 1 : 0, (line) => findingOf('broken', line)),
    ],
    diff: '+            "command": "./node_modules/.bin/rhachet run",\n'.repeat(count * 6),
  };
};

const caseOf = ({ count, flags = [], ...more }) => {
  const cwd = newFolder();
  for (let index = 0; index < count; index += 1) write(cwd, `${index}.json`, reportOf(index));
  const args = [join(PRODUCT, 'dist/cli.js'), 'report', '.', ...flags];
  return { name: [`${count} reports`, ...flags].join(' '), cwd, args, status: 1, prints: 'acme/', ...more };
};

export default () => ({
  cases: [
    caseOf({ count: 10 }),
    caseOf({ count: 1000, target: 5 }),
    caseOf({ count: 1000, flags: ['--json'], target: 5 }),
    caseOf({ count: 10_000, rounds: 3 }),
  ],
});
