import { checkFolder } from '../../library/checkProject';
import { renderInSync } from '../../report/terminal/renderStatus';
import { fixCommandOf } from '../../support/launcher';
import { choosePaint } from '../../support/paint';
import { print } from '../../support/print';
import { formatJson } from '../../support/text';
import { type Command, type ExitCode, parseFlags, SHARED_FLAGS } from '../parseFlags';

export const checkOrSync = async ({
  args,
  writes,
}: {
  args: string[];
  writes: boolean;
}): Promise<ExitCode> => {
  const known = { ...SHARED_FLAGS, full: 'switch' } as const;
  const { flags } = parseFlags({ args, flags: writes ? known : { ...known, fix: 'switch' } });
  const found = await checkFolder(flags, { withOwnRoles: !writes });
  const repairs = 'fix' in flags ? found.plan.repairs : [];
  if (repairs.length > 0) {
    await (await import('../../repair/repairFolder')).repairFolder({ root: found.survey.root, repairs });
    if (!flags.json)
      print((await import('../../report/repairs')).renderRepaired({ repairs, paint: choosePaint() }));
  }
  const { survey, plan } = repairs.length > 0 ? await checkFolder(flags, { withOwnRoles: !writes }) : found;
  const hasDrift = plan.findings.length > 0;
  if (writes && hasDrift) await (await import('../../hooks-sync/applyPlan')).applyPlan({ survey, plan });

  if (flags.json)
    print(
      formatJson(
        (await import('../../report/json/jsonReports')).toJsonReport({
          plan,
          isFixed: writes,
          repaired: repairs,
        }),
      ),
    );
  else if (!hasDrift) print(renderInSync({ plan, paint: choosePaint(), isFull: flags.full }));
  else {
    const { renderDrift, renderFixed } = await import('../../report/terminal/renderDrift');
    const fixCommand = fixCommandOf(flags);
    print(
      (writes ? renderFixed : renderDrift)({ plan, paint: choosePaint(), isFull: flags.full, fixCommand }),
    );
  }
  // Installs run `sync`, and must not fail on what it cannot fix.
  return !writes && (hasDrift || plan.broken.length > 0) ? 1 : 0;
};

export const command: Command = (args) => checkOrSync({ args, writes: false });
