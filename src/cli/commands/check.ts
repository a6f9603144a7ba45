import { relative, sep } from 'node:path';
import { planSync } from '../../hooks-sync/planSync';
import { fixCommandOf, launcherOf, renderInSync } from '../../hooks-sync/report/renderStatus';
import { surveyFolder } from '../../hooks-sync/survey';
import { choosePaint } from '../../support/paint';
import { print } from '../../support/print';
import { quoteForShell } from '../../support/text';
import { type Command, type ExitCode, parseFlags, SHARED_FLAGS } from '../parseFlags';

/** someone who runs a checkout of ours should run that again */
const chooseLauncher = (hasRuntime: boolean): string =>
  hasRuntime || __dirname.includes(`${sep}node_modules${sep}`)
    ? launcherOf(hasRuntime)
    : `node ${quoteForShell(relative('.', `${__dirname}/cli.js`))}`;

export const checkOrSync = async ({
  args,
  writes,
}: {
  args: string[];
  writes: boolean;
}): Promise<ExitCode> => {
  const { flags } = parseFlags({ args, flags: { ...SHARED_FLAGS, full: 'switch' } });
  const survey = await surveyFolder(flags);
  const plan = planSync(survey);
  const hasDrift = plan.findings.length > 0;
  if (writes && hasDrift) await (await import('../../hooks-sync/applyPlan')).applyPlan({ survey, plan });

  if (flags.json)
    print((await import('../../hooks-sync/report/renderJson')).renderJson({ plan, isFixed: writes }));
  else if (!hasDrift) print(renderInSync({ plan, paint: choosePaint() }));
  else {
    const { renderDrift, renderFixed } = await import('../../hooks-sync/report/renderReport');
    const fixCommand = fixCommandOf({ launcher: chooseLauncher(survey.hasRuntime), options: flags });
    print(
      (writes ? renderFixed : renderDrift)({ plan, paint: choosePaint(), isFull: flags.full, fixCommand }),
    );
  }
  return hasDrift && !writes ? 1 : 0;
};

export const command: Command = (args) => checkOrSync({ args, writes: false });
