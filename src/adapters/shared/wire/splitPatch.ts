export interface FileAction {
  tool: 'Write' | 'Edit';
  input: Record<string, unknown>;
  deleted?: true;
}

interface Section {
  verb: string;
  path: string;
  movedTo?: string;
  removed: string[];
  added: string[];
}

export const deletionOf = (path: unknown): FileAction => ({
  tool: 'Edit',
  input: { file_path: path, old_string: '', new_string: '' },
  deleted: true,
});

const readSections = (patch: string): Section[] => {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    // the agents' own parsers trim a header, so a guard must see an indented one too
    const [, verb, path = ''] =
      /^\s*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/s.exec(line) ?? [];
    const section = sections.at(-1);
    if (verb === 'Move to' && section) section.movedTo = path.trim();
    else if (verb) sections.push({ verb, path: path.trim(), removed: [], added: [] });
    else if (section) {
      if (line[0] === ' ' || line[0] === '-') section.removed.push(line.slice(1));
      if (line[0] === ' ' || line[0] === '+') section.added.push(line.slice(1));
    }
  }
  return sections;
};

/** an `apply_patch` text as one Write or Edit per file; a move deletes one path and writes another */
export const splitPatch = (patch: string): FileAction[] =>
  readSections(patch).flatMap(({ verb, path, movedTo, removed, added }): FileAction[] => {
    const write = (file_path: string): FileAction => ({
      tool: 'Write',
      input: { file_path, content: added.map((line) => `${line}\n`).join('') },
    });
    if (verb === 'Delete File') return [deletionOf(path)];
    if (verb === 'Add File') return [write(path)];
    if (movedTo) return [deletionOf(path), write(movedTo)];
    return [
      {
        tool: 'Edit',
        input: { file_path: path, old_string: removed.join('\n'), new_string: added.join('\n') },
      },
    ];
  });
