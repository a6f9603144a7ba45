import type { Problem } from '../domain/Problem';
import { foldFindings as fold } from './fold';

export const foldFindings = (all: Problem[]): { author: string | null; lines: { findings: Problem[] }[] }[] =>
  fold(all).map(({ author, lines }) => ({ author, lines: lines.map((findings) => ({ findings })) }));
