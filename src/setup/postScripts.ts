import type { Manifest } from '../roles/readManifest';
import { type RhachetScript, readRhachetScripts } from '../roles/readRhachetScripts';
import { listWords } from '../shell/listWords';
import { launcherOf } from '../support/launcher';
import { changeJson, type NamedEdits } from './recordSettings';
import type { SetupPart } from './SetupPart';

// This matches the sync that `init`, in any release, puts at the end of a script.
const CALL = String.raw`(?:rhachet-hooks|npx (?:--\S+ )*github:ehmpathy/rhachet-hooks-action) sync`;
const OUR_SYNC = new RegExp(String.raw`(?:^| && )(?:${CALL}(?: \|\| exit 0)?|\(${CALL} \|\| exit 0\))$`);

/** Nothing runs the post script of a post script. */
const postScriptOf = (name: string): string => (name.startsWith('post') ? name : `post${name}`);

/** Finds the scripts that `init` has ended with a sync, each with the rest of its text. */
const findOurScripts = ({ scripts }: Manifest, calling: RhachetScript[]): Map<string, string> =>
  new Map(
    calling
      .map(({ script }) => postScriptOf(script))
      .filter((name) => OUR_SYNC.test(scripts[name] ?? ''))
      .map((name) => [name, (scripts[name] as string).replace(OUR_SYNC, '')]),
  );

/**
 * .what = Adds our sync after each script that runs rhachet's own, which misplaces some hooks.
 * .why = Those scripts often belong to a template, so they stay. Ours never fails, so that an install still passes
 *        where this package is absent.
 */
export const planPostScripts = (input: { manifest: Manifest | null; hasRuntime: boolean }): SetupPart => {
  if (!input.manifest) return {};
  const { scripts, document } = input.manifest;
  const sync = `${input.hasRuntime ? 'rhachet-hooks' : launcherOf(false)} sync || exit 0`;
  const calling = readRhachetScripts({ scripts, listWords });
  const absent = calling.filter(({ lacksSync }) => lacksSync).map(({ script }) => postScriptOf(script));
  const rests = new Map([
    ...absent.map((name): [string, string] => [name, scripts[name] ?? '']),
    ...findOurScripts(input.manifest, calling),
  ]);
  const edits = [...rests].flatMap(([name, rest]): NamedEdits | [] => {
    const value = rest.trim() ? `${rest} && (${sync})` : sync;
    if (value === scripts[name]) return [];
    return { purpose: `a sync in the script "${name}"`, edits: [{ set: ['scripts', name], value }] };
  });
  const notes = calling
    .filter(({ script, rewritesHooks }) => rewritesHooks && scripts[script]?.includes('--hooks'))
    .map(
      ({ script }) =>
        `rhachet's own --hooks, in the script "${script}", misplaces hooks that our sync then repairs. Drop that flag, and there is nothing to repair at each install.`,
    );
  // A template may run `init` at every install, which should then be quiet.
  return edits.length > 0 ? { changes: changeJson(document, edits), notes } : {};
};

/** A script that calls us in any other way is the user's, and gets a note. */
export const planPostScriptRemoval = (manifest: Manifest | null): SetupPart => {
  if (!manifest) return {};
  const ours = findOurScripts(manifest, readRhachetScripts({ ...manifest, listWords }));
  const edits = [...ours].map(
    ([name, rest]): NamedEdits => ({
      purpose: `the sync in the script "${name}"`,
      edits: [rest ? { set: ['scripts', name], value: rest } : { remove: ['scripts', name] }],
    }),
  );
  const notes = Object.entries(manifest.scripts)
    .filter(([name, script]) => (ours.get(name) ?? script).includes('rhachet-hooks'))
    .map(([name]) => `the script "${name}" still calls rhachet-hooks: take that out by hand`);
  return { changes: changeJson(manifest.document, edits), notes };
};
