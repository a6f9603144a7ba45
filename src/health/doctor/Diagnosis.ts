/** one line of `doctor`; it never holds a command's text, since a personal one may have a token in it */
export interface Diagnosis {
  /** a `problem` surely stops a hook on this machine */
  status: 'ok' | 'note' | 'problem';
  /** `project`, `programs`, or an agent's name */
  topic: string;
  message: string;
  fix: string | null;
}

export const diagnosesOf = (
  topic: string,
): Record<Diagnosis['status'], (message: string, fix?: string) => Diagnosis> => {
  const as =
    (status: Diagnosis['status']) =>
    (message: string, fix?: string): Diagnosis => ({ status, topic, message, fix: fix ?? null });
  return { ok: as('ok'), note: as('note'), problem: as('problem') };
};
