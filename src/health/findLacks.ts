import type { Agent } from '../domain/Agent';
import { likely, type Problem } from '../domain/Problem';
import { withoutComments } from './judgeScript';

/** What a hook may expect of Claude Code, and the runtime cannot give it in another agent. */
const NEEDS = [
  {
    code: 'transcript-missing',
    word: 'transcript_path',
    isMetBy: (): boolean => false,
    gap: "gives no transcript in Claude Code's format",
    problem: "it reads transcript_path, and gets no transcript in Claude Code's format from",
    fix: "use the payload's other keys",
  },
  {
    code: 'env-file-ignored',
    word: 'CLAUDE_ENV_FILE',
    isMetBy: ({ readsEnvFile }: Agent): boolean => Boolean(readsEnvFile),
    gap: 'takes no variables from $CLAUDE_ENV_FILE',
    problem: 'it uses $CLAUDE_ENV_FILE, whose variables never reach the commands of',
    fix: 'set them before you start the agent',
  },
] as const;

export interface Lack {
  agents: Agent[];
  /** What `list` says of each of these agents. */
  gap: string;
  problem: Problem;
}

/** Holds a hook's command and scripts against the agents, other than Claude Code, that run it. */
export const findLacks = ({ texts, others }: { texts: string[]; others: Agent[] }): Lack[] =>
  NEEDS.flatMap(({ code, word, isMetBy, gap, problem, fix }) => {
    const agents = others.filter((agent) => !isMetBy(agent));
    const isNeeded = texts.some((text) => text.includes(word) && withoutComments(text).includes(word));
    if (!isNeeded || agents.length === 0) return [];
    const message = `${problem} ${agents.map(({ name }) => name).join(', ')}`;
    const except = JSON.stringify(agents.map(({ id }) => id));
    return { agents, gap, problem: likely(code, message, `${fix}, or give it "except": ${except}`) };
  });
