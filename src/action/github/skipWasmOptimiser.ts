import { setFlagsFromString } from 'node:v8';

// Node 20 optimises its WebAssembly HTTP parser after the first reply, and waits for that before it exits.
// The flag must be set before Octokit loads.
setFlagsFromString('--liftoff-only');
