import { spawnSync } from 'node:child_process';
import { PRODUCT } from '../harness/TestProject';

test('the reference holds the tables and the names that the code has', () => {
  const check = ['scripts/writeReference.mjs', '--check'];
  const { status, stderr } = spawnSync(process.execPath, check, { cwd: PRODUCT, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
