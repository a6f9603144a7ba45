export interface Side {
  /** null for a fork that was deleted */
  repo?: { id?: number; full_name?: string } | null;
}

/** by whichever of a repository's id and name the server gives for both sides */
export const isFromFork = ({ head, base }: { head: Side; base?: Side }, repository: string): boolean => {
  if (head.repo === null) return true;
  const [from, to] = [head.repo, base?.repo];
  if (from?.id && to?.id) return from.id !== to.id;
  return (from?.full_name ?? repository).toLowerCase() !== (to?.full_name ?? repository).toLowerCase();
};
