/** in order of precedence */
export const CONFIG_FILES: readonly string[] = ['rhachet-hooks', 'ai-hooks'].flatMap((name) =>
  ['ts', 'mts', 'js', 'mjs'].map((extension) => `${name}.config.${extension}`),
);
