import { basename, dirname, join, relative } from 'node:path';
import { parse } from 'jsonc-parser';
import type { Agent, Machine } from '../../domain/Agent';
import { type DoctorLine, isCertain, likely } from '../../domain/Problem';
import { isOlderVersion, isRecord } from '../../domain/values';
import { parseToml } from '../../project/parseToml';
import { findProgram } from '../../support/findProgram';
import { findRepoTop } from '../../support/paths';
import { sha256 } from '../../support/sha256';
import { findCommonGitFolder } from '../../support/stateFolder';
import { askVersion, locate, readIfFile } from './machine';

const findMainRoot = (root: string): string => {
  const [top, git] = [findRepoTop(root), findCommonGitFolder(root)];
  return top && git && basename(git) === '.git' ? join(dirname(git), relative(top, root)) : root;
};

const openMachine = (root: string, version: string | null): Machine => ({
  root,
  mainRoot: findMainRoot(root),
  version,
  sha256,
  read: (file) => {
    const text = readIfFile(locate(root, file)) ?? '';
    try {
      const value = file.endsWith('.toml') ? parseToml({ file, text }).value : parse(text);
      return isRecord(value) ? value : {};
    } catch {
      return {};
    }
  },
});

const diagnoseVersion = (agent: Agent, machine: Machine): DoctorLine[] => {
  const { version } = machine;
  if (!version) return ['it is installed, but tells no version'];
  const gaps = agent.judgeVersion?.(version, machine) ?? [];
  const oldest = agent.oldestVersion ?? agent.versionTried;
  if (!oldest || !isOlderVersion(version, oldest)) return [`version ${version} is installed`, ...gaps];
  const message = `version ${version} is older than ${oldest}, the oldest in which the hooks are known to work`;
  // One upgrade mends all of these, so a doubt is not repeated. What is certain to fail is named in its place.
  const failures = gaps.filter(isCertain);
  return failures.length > 0 ? failures : [likely('agent-outdated', message, gaps[0]?.fix ?? 'upgrade it')];
};

const diagnoseTrust = ({ readTrust, trust }: Agent, machine: Machine): DoctorLine => {
  if (!readTrust) return likely('agent-trust-unknown', 'its trust cannot be read', trust);
  const step = readTrust(machine);
  return step
    ? likely('agent-untrusted', "it does not run all of this project's hooks yet", step)
    : 'it trusts this project';
};

/** Tells whether the agent is installed, whether its version can run the hooks, and whether it trusts them. */
export const diagnoseInstall = async ({
  agent,
  root,
}: {
  agent: Agent;
  root: string;
}): Promise<DoctorLine[]> => {
  const file = findProgram(agent.program);
  if (!file) {
    const fix = 'install it, unless you use it through an editor, or not at all';
    return [likely('agent-missing', `${agent.program} is not on the PATH`, fix)];
  }
  const machine = openMachine(root, await askVersion(file));
  return [
    ...diagnoseVersion(agent, machine),
    diagnoseTrust(agent, machine),
    ...(agent.judgePlugins?.(machine) ?? []),
  ];
};
