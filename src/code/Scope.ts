import { anyOf, type Value } from './Value';

/** One arm of a condition. What it assigns is certain while it is open, and only possible afterwards. */
export interface Branch {
  state: 'open' | 'closed' | 'exited';
}

interface Binding {
  value: Value;
  branch: Branch;
  before?: Binding;
}

/** Merges the assignments of branches that have ended into the latest one that is still certain. */
const settle = (latest: Binding | undefined): { value?: Value; open?: Binding } => {
  const values: Value[] = [];
  let open = latest;
  for (; open && open.branch.state !== 'open'; open = open.before)
    if (open.branch.state === 'closed') values.unshift(open.value);
  if (open) values.unshift(open.value);
  return { value: values.length > 0 ? anyOf(values) : latest?.value, open };
};

/** The variables of a function or a process. */
export class Scope {
  private readonly bindings = new Map<string, Binding>();

  /** Behind a wall, as in a subshell, an assignment does not reach the outer scope. */
  constructor(
    private readonly outer?: Scope,
    private readonly isWall = false,
  ) {}

  get(name: string): Value | undefined {
    const latest = this.bindings.get(name);
    if (!latest) return this.outer?.get(name);
    return latest.branch.state === 'open' ? latest.value : settle(latest).value;
  }

  names(): string[] {
    return [...this.bindings.keys()];
  }

  declare(name: string, value: Value, branch: Branch): void {
    const { value: merged, open } = settle(this.bindings.get(name));
    if (open?.branch === branch) {
      this.bindings.set(name, { ...open, value });
      return;
    }
    const before = merged && {
      value: merged,
      branch: open?.branch ?? { state: 'closed' },
      before: open?.before,
    };
    this.bindings.set(name, { value, branch, before: before as Binding | undefined });
  }

  assign(name: string, value: Value, branch: Branch): void {
    if (this.bindings.has(name) || this.isWall || !this.outer) this.declare(name, value, branch);
    else this.outer.assign(name, value, branch);
  }
}
