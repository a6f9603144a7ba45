import { CALLS, RULES, withRuleFiles } from '../harness/permissionRules';
import { SETTINGS, TestProject } from '../harness/TestProject';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const resultsUnder = (settings: object): string[] =>
  playAgent({
    brain: 'claudecode',
    project: withRuleFiles(new TestProject()).write(SETTINGS, settings),
    script: { steps: CALLS.map(({ step }) => step), timeoutSeconds: 300 },
  })
    .stdout.split('\n')
    .filter((line) => line.startsWith('{"type":"user"'))
    .map((line) => JSON.stringify(JSON.parse(line).message.content[0].content));

inAgents('still matches permission rules as the fixture has it', { only: ['claudecode'] }, () => {
  const hooks = RULES.map((rule, index) => ({
    type: 'command',
    if: rule,
    command: `echo PASSED-IF >&2; exit 2 # ${index}`,
  }));
  expect(
    resultsUnder({ permissions: { deny: RULES } }).map((text) => /denied|deny rule/i.test(text)),
  ).toEqual(CALLS.map(({ isDenied }) => isDenied));
  expect(
    resultsUnder({ hooks: { PreToolUse: [{ hooks }] } }).map((text) => text.includes('PASSED-IF')),
  ).toEqual(CALLS.map(({ passesAnIf }) => passesAnIf));
});
