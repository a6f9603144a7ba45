// Each agent has its own way to name the project's folder.
const ROOT = /^(?:.*(?:[})`]|\$(?:env:)?\w+)|\.)\//s;
const SCRIPT = /^[\w.][\w./@-]*(\/[\w.@-]+|\.(sh|bash|ps1|[cm]?[jt]s|py|rb))$/;

/**
 * .what = Gives the same text for two commands that do one job. `steps` are from `listWords`.
 * .why = Teams call one script from each agent with other arguments, such as `--tool=codex`.
 */
export const jobOf = ({ steps, agentNames }: { steps: string[][]; agentNames: Set<string> }): string => {
  // A program such as `pwsh -Command` takes a whole command as one word.
  const words = steps.flat().flatMap((word) => word.replace(ROOT, '').split(/[\s;&|()'"]+/));
  const scripts = words.filter((word) => SCRIPT.test(word));
  if (scripts.length > 0) return [...new Set(scripts)].join(' ');
  const named = words.findIndex((word, index) => index > 0 && agentNames.has(word.replace(/^-.*=/, '')));
  return words.slice(0, named < 0 ? undefined : named).join(' ');
};
