/** computes on first use, and keeps the value */
export const once = <T>(compute: () => T): (() => T) => {
  let kept: { value: T } | undefined;
  return () => {
    kept ??= { value: compute() };
    return kept.value;
  };
};
