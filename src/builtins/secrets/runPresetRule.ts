import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';

/**
 * .what = Gives the secrets that one secretlint rule finds in each of the texts.
 * .why = The rule is called without secretlint's core, which is slow to load and obeys `secretlint-disable` comments.
 */
export const runPresetRule = (name: string, texts: string[]): string[][] => {
  const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
  if (!rule) throw new Error(`secretlint has no rule ${name}`);

  let found: string[] = [];
  // Some rules report a wrong range, but each hands the secret itself to its message first.
  const context = {
    createTranslator: () => (_id: string, props: object) => Object.values(props)[0],
    report: ({ message }: { message: string }) => found.push(message),
  };
  const { file } = rule.create(context as unknown as SecretLintRuleContext, { enableIDScanRule: true });
  return texts.map((content) => {
    found = [];
    // The npm rule looks for `_authToken` only in a file of this name.
    file?.({ content, filePath: '.npmrc' } as SecretLintSourceCode);
    return found;
  });
};
