import { isPlaceholder } from './looksReal';
import { OWN_RULES } from './ownRules';
import { PRESET_CANDIDATES } from './presetCandidates';

export interface Secret {
  /** such as `a GitHub token` */
  kind: string;
  value: string;
  index: number;
}

const findByPreset = async (text: string): Promise<Secret[]> => {
  const secrets: Secret[] = [];
  for (const [rule, kind, shape] of PRESET_CANDIDATES) {
    const starts: number[] = [];
    const candidates: string[] = [];
    for (const { 0: match, index } of text.matchAll(shape)) {
      // rules look at the character before a token; the `n` of an escaped line break is no part of a word
      const start = text[index - 2] === '\\' ? index : Math.max(0, index - 1);
      starts.push(start);
      candidates.push(text.slice(start, index + match.length));
    }
    if (candidates.length === 0) continue;

    const { runPresetRule } = await import('./runPresetRule');
    runPresetRule(rule, candidates).forEach((values, nth) => {
      let offset = -1;
      for (const value of values) {
        const candidate = candidates[nth] ?? '';
        const next = candidate.indexOf(value, offset + 1);
        offset = next < 0 ? candidate.indexOf(value) : next;
        secrets.push({ kind, value, index: (starts[nth] ?? 0) + offset });
      }
    });
  }
  return secrets;
};

const findByOwnRules = (text: string): Secret[] => {
  const secrets: Secret[] = [];
  for (const { kind, pattern, holds } of OWN_RULES)
    for (const match of text.matchAll(pattern)) {
      const value = match[1] ?? match[0];
      if (holds && !holds(value, match)) continue;
      secrets.push({ kind, value, index: match.index + match[0].length - value.length });
    }
  return secrets;
};

// every rule needs a long word or a URL; most commands have neither, and are spared compiling the rules
const MAY_HOLD_SECRET = /\S{20}|:\/\//;

/** .what = all that has the shape of a key, token or password, in order of position; two rules may find the same one */
export const findSecretShapes = async (text: string): Promise<Secret[]> =>
  MAY_HOLD_SECRET.test(text)
    ? [...(await findByPreset(text)), ...findByOwnRules(text)].sort((a, b) => a.index - b.index)
    : [];

/** .what = those of them that are no placeholders */
export const findSecrets = async (text: string): Promise<Secret[]> =>
  (await findSecretShapes(text)).filter(({ value }) => !isPlaceholder(value.slice(0, 128)));
