import { describeVersion, type Update } from '../../domain/RoleCopy';
import { asCode, asProse } from './escape';
import { fitLines } from './sections';

/** Lists the old and new versions, with the subjects of the source's commits between them. */
export const renderUpdate = ({ updates, runtime, notices }: Update, room: number): string[] => {
  const share = room / (2 * updates.length + 1);
  return [
    ...updates.flatMap(({ name, source, from, to, subjects, isCut, files }) => [
      `**${asCode(name)}** ${asCode(describeVersion(from))} → ${asCode(describeVersion(to))}, from ${asCode(source)}`,
      fitLines(
        subjects.map((subject) => `- ${asCode(subject)}`),
        { room: share, noun: 'commit' },
      ),
      isCut ? 'These are only the latest commits: the old version is far back, or on another branch.' : '',
      // Markdown would join two lists that have nothing between them.
      files.length > 0 ? 'These files change:' : '',
      fitLines(
        files.map((file) => `- ${asCode(file)}`),
        { room: share, noun: 'file' },
      ),
    ]),
    runtime ? `**The committed runtime** ${asCode(runtime.from)} → ${asCode(runtime.to)}` : '',
    fitLines(
      notices.map(({ message }) => `- Notice: ${asProse(message)}`),
      { room: share, noun: 'notice' },
    ),
  ];
};
