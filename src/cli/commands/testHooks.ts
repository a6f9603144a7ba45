import { planSync } from '../../hooks-sync/planSync';
import { toSurvey } from '../../hooks-sync/survey';
import { readFolder } from '../../project/readProject';
import { renderCase, renderTestSummary } from '../../report/terminal/renderTests';
import { choosePaint } from '../../support/paint';
import { print, whenPrinted } from '../../support/print';
import { formatJson } from '../../support/text';
import { runTests } from '../../trial/runTests';
import { type Command, parseFlags, SHARED_FLAGS } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: SHARED_FLAGS, takesWords: true });
  const paint = choosePaint();
  const project = await toSurvey(await readFolder(flags));
  const report = await runTests({
    project,
    drift: planSync(project).findings,
    filters: words,
    onCase: flags.json ? undefined : (result) => print(renderCase(result, paint)),
  });
  print(flags.json ? formatJson(report) : renderTestSummary(report, paint));
  await whenPrinted();
  // A handler may have left a timer or a socket.
  return process.exit(report.status === 'passed' ? 0 : 1);
};
