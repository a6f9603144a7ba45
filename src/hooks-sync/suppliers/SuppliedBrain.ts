import type { HooksByAuthor } from '../../domain/DeclaredRole';
import type { Supplier } from '../../roles/suppliers/askSuppliers';

/** a brain that only a `rhachet-brains-*` package knows; its DAO reads and writes its own files, in the folder */
export interface SuppliedBrain {
  id: string;
  supplier: Supplier;
  /** what it holds now */
  hooks: HooksByAuthor;
}
