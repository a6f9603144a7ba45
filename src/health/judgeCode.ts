import { posix } from 'node:path';
import type { Facts, Fault, Load } from '../code/Facts';
import type { Unjudged } from '../domain/Plan';
import { certainIf, notice, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import type { Hook } from '../project/Hook';
import { readCommand } from '../project/readCommand';
import { type CodeOfHooks, pathIn } from '../project/readHookCode';
import type { Script } from '../project/readScripts';
import { type Heard, hear, rewrite, subjectAt } from './Heard';
import { judgeInput } from './judgeInput';
import { judgeOutput } from './judgeOutput';
import { judgeRefusal } from './judgeRefusal';
import { MAY_BE_LOCAL, type SetupSteps } from './judgeScript';

const INSTEAD_OF: Record<string, string> = {
  __dirname: 'import.meta.dirname',
  __filename: 'import.meta.filename',
};

const judgeFault = (hook: Hook, { kind, detail, place, corrected, isSure }: Fault): Problem => {
  const [subject, problem] = [subjectAt(hook, place), certainIf(isSure)];
  if (kind === 'syntax')
    return problem('script-syntax', `${subject} does not parse: ${detail}`, 'correct the script', {
      corrected,
    });
  if (kind === 'not-a-module')
    return problem(
      'module-kind',
      `${subject} is the syntax of an ES module, but Node takes the file for CommonJS, so it does not start`,
      'rename the file so that it ends in .mjs',
    );
  const instead = INSTEAD_OF[detail];
  const asImport = rewrite(
    place,
    /^(?:const|let|var) (\w+|\{[\w\s,]*\}) = require\((["'][^"']+["'])\);?$/,
    'import $1 from $2;',
  );
  return problem(
    'module-kind',
    `${subject} uses ${detail}, which does not exist in an ES module, and Node takes the file for one`,
    instead ? `write ${instead}` : 'use import and export, or rename the file so that it ends in .cjs',
    instead ? rewrite(place, detail, instead) : asImport,
  );
};

const judgeLoad = (hook: Hook, load: Load, script: Script | undefined, setup: SetupSteps): Problem[] => {
  const { place, need, meant } = load;
  const path = pathIn(hook, load.paths[0] ?? '');
  if (script?.state !== 'absent' || need === 'optional') return [];
  const isMade =
    MAY_BE_LOCAL.test(path) || setup.targets.some((target) => `/${path}/`.includes(`/${target}/`));
  if (isMade && need !== 'required') return [];
  const problem = certainIf(need === 'required' && !isMade);
  const subject = subjectAt(hook, place);
  if (meant)
    return [
      problem(
        'load-missing',
        `${subject} imports "${meant.written}", and Node finds a file only by its whole name`,
        `write "${meant.right}"`,
        rewrite(place, meant.written, meant.right),
      ),
    ];
  if (script.spelling)
    return [
      problem(
        'script-case',
        `${subject} loads ${path}, which is spelt ${script.spelling} in the repository, so it is not found on Linux`,
        `write ${script.spelling}`,
        rewrite(place, posix.basename(path), posix.basename(script.spelling)),
      ),
    ];
  return [
    problem(
      'load-missing',
      `${subject} loads ${path}, which is not in the repository${script.hint}`,
      'commit the file, or correct the path',
    ),
  ];
};

const WHY_SKIPPED: Partial<Record<Facts['skipped'][number]['why'], string>> = {
  huge: 'it is larger than 1 MB',
  binary: 'it is no text',
  loop: 'it starts itself again',
  syntax: 'its syntax is wrong, or is newer than our parser',
  long: 'it has more ways through it than we follow',
};

const findSkipped = (
  hook: Hook,
  { skipped }: Facts,
  scripts: CodeOfHooks['scripts'],
): Unjudged | undefined => {
  const compiled = readCommand(hook).scripts.find(({ path }) => {
    const script = scripts.get(path);
    return script?.state === 'present' && script.text === null;
  });
  const first = skipped.find(({ why }) => WHY_SKIPPED[why]);
  const file = compiled?.path ?? (first && pathIn(hook, first.file));
  return file
    ? { file, hooks: 1, reason: WHY_SKIPPED[compiled || !first ? 'binary' : first.why] as string }
    : undefined;
};

/** A script that is reached through a link looks for its files beside the link's target, which we do not follow. */
const isBehindLink = async (snapshot: Snapshot, path: string): Promise<boolean> => {
  const parts = path.split('/');
  const links = await Promise.all(
    parts.map((_, at) => snapshot.isLink?.(parts.slice(0, at + 1).join('/')).catch(() => false)),
  );
  return links.includes(true);
};

const judgeFiles = async (
  hook: Hook,
  facts: Facts,
  { code, setup, snapshot }: Omit<Parameters<typeof judgeCode>[0], 'hooks'>,
): Promise<Problem[]> => {
  const { scripts } = code;
  const own = new Set(readCommand(hook).scripts.map(({ path }) => path));
  // A file that git ignores may differ from one checkout to the next.
  const isJudged = async (file: string | null): Promise<boolean> =>
    file !== null &&
    scripts.get(pathIn(hook, file))?.state === 'present' &&
    !(await isBehindLink(snapshot, pathIn(hook, file)));
  const problems: Problem[] = [];
  for (const fault of facts.faults)
    if (await isJudged(fault.place.file)) problems.push(judgeFault(hook, fault));
  // The files that a command itself names are judged by `judgeScript`.
  for (const load of facts.loads) {
    const path = pathIn(hook, load.paths[0] ?? '');
    if (
      !load.isFound &&
      !own.has(path) &&
      (load.place.file === null ? facts.packageScripts.length > 0 : await isJudged(load.place.file))
    )
      problems.push(...judgeLoad(hook, load, scripts.get(path), setup));
  }
  // One fault of a kind in a file says enough, and the gravest goes first.
  const byKind = groupBy(problems, ({ code, message }) => `${code} ${message.split(':')[0]}`);
  return Array.from(
    byKind.values(),
    (each) => each.find(({ kind }) => kind === 'broken') ?? (each[0] as Problem),
  );
};

/** .what = Judges what each hook's code loads, reads, prints and exits with. */
export const judgeCode = async (input: {
  hooks: Hook[];
  code: CodeOfHooks;
  setup: SetupSteps;
  snapshot: Snapshot;
}): Promise<{ issues: Map<Hook, Problem[]>; unjudged: Unjudged[] }> => {
  const { hooks, code } = input;
  const issues = new Map<Hook, Problem[]>();
  const unjudged: Unjudged[] = [];
  const heard: Heard[] = [];
  for (const hook of hooks) {
    const { facts, files } = code.codeOf(hook);
    if (!facts) continue;
    issues.set(hook, await judgeFiles(hook, facts, input));
    const skipped = findSkipped(hook, facts, code.scripts);
    if (skipped) {
      unjudged.push(skipped);
      issues
        .get(hook)
        ?.push(notice('hooks-unread', `${skipped.file} is not judged, because ${skipped.reason}`));
    }

    const texts = files
      .map((path) => code.scripts.get(path))
      .map((script) => (script?.state === 'present' ? script.text : null));
    // The verdict must not rest on a file that is absent, or that only this checkout has. An installed program is known by its name.
    const isWhole =
      !skipped &&
      readCommand(hook).scripts.every(
        ({ path }) => code.scripts.get(path)?.state === 'present' || path.includes('node_modules/.bin/'),
      );
    const text = [hook.name, ...texts].join('\n');
    const [{ moment }, dialect] = [hook, hook.agent.dialectAt?.(hook.event, text)];
    if (moment && dialect && isWhole) heard.push(hear({ hook, moment, dialect, facts, text }));
  }
  for (const own of groupBy(heard, ({ hook }) => hook.agent.id).values())
    for (const each of own) {
      issues.get(each.hook)?.push(...judgeInput(each, own));
      if (each.dialect.isInputOnly) continue;
      const refusal = judgeRefusal(each);
      issues.get(each.hook)?.push(...(refusal.length > 0 ? refusal : judgeOutput(each)));
    }
  return { issues, unjudged };
};
