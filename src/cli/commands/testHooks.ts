import { renderCase, renderTestSummary } from '../../report/terminal/renderTests';
import { choosePaint } from '../../support/paint';
import { print, whenPrinted } from '../../support/print';
import { formatJson } from '../../support/text';
import { readTried } from '../../trial/readTried';
import { runTests } from '../../trial/runTests';
import { type Command, parseFlags, SHARED_FLAGS } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: SHARED_FLAGS, takesWords: true });
  const paint = choosePaint();
  const report = await runTests({
    ...(await readTried(flags)),
    filters: words,
    onCase: flags.json ? undefined : (result) => print(renderCase(result, paint)),
  });
  print(flags.json ? formatJson(report) : renderTestSummary(report, paint));
  await whenPrinted();
  // A handler may have left a timer or a socket.
  return process.exit(report.status === 'passed' ? 0 : 1);
};
