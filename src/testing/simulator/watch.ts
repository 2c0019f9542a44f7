type Method = (...args: never[]) => unknown;

/** Has `before` told of each call of one object's method. A function that it returns is told the result. */
export function watch<Name extends string, Target extends Record<Name, Method>>(
  target: Target,
  name: Name,
  before: (...args: Parameters<Target[Name]>) => unknown,
): void {
  const method = target[name];
  target[name] = ((...args: Parameters<Target[Name]>) => {
    const after = before(...args);
    const result = method.apply(target, args);
    if (typeof after === "function") after(result);
    return result;
  }) as Target[Name];
}
