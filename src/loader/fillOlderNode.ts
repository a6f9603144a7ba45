/** Adds what the runtime uses and Node 18 lacks. The bundler rewrites only syntax. */
export const fillOlderNode = (module: NodeJS.Module): void => {
  process.getBuiltinModule ??= module.require.bind(module);
  if ('toSorted' in Array.prototype) return;
  for (const [name, inPlace] of Object.entries({
    toSorted: 'sort',
    toReversed: 'reverse',
    toSpliced: 'splice',
  }))
    Object.defineProperty(Array.prototype, name, {
      configurable: true,
      writable: true,
      value(this: unknown[], ...args: unknown[]): unknown[] {
        const copy = [...this];
        Reflect.apply(Reflect.get(copy, inPlace), copy, args);
        return copy;
      },
    });
};
