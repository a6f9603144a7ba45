import { createRequire } from 'node:module';
import { PRODUCT } from '../harness/TestProject';

/** the built library, as a program that depends on it gets it */
export const library: typeof import('../../src/index') = createRequire(import.meta.url)(PRODUCT);
