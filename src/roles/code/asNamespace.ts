/**
 * .what = what an `import` sees of a package or a CommonJS file
 * .why = a view and no copy, because reading every export would wake the lazy ones, such as `fs.promises`
 */
export const asNamespace = (exported: unknown): Record<string, unknown> => {
  const target = Object(exported);
  const isEsm = target.__esModule || target[Symbol.toStringTag] === 'Module';
  if (isEsm && 'default' in target) return target;
  return new Proxy(target, { get: (_target, key) => (key === 'default' ? exported : target[key]) });
};
