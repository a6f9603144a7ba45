import * as v from 'valibot';
import { DECISIONS } from '../domain/TestReport';

const caseSchema = () =>
  v.strictObject({
    name: v.optional(v.string()),
    try: v.array(v.string()),
    expect: v.picklist(DECISIONS),
    by: v.optional(v.string()),
    says: v.optional(v.string()),
    files: v.optional(
      v.record(v.string(), v.strictObject({ before: v.optional(v.string()), after: v.optional(v.string()) })),
    ),
    except: v.optional(v.array(v.string())),
    role: v.optional(v.string()),
  });

/** This is a case as its file has it. */
export type WrittenCase = v.InferOutput<ReturnType<typeof caseSchema>>;

export const testFileSchema = () =>
  v.strictObject({
    $schema: v.optional(v.string()),
    cases: v.optional(v.array(caseSchema())),
    skip: v.optional(v.array(v.string())),
  });
