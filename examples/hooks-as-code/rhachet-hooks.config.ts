// Copy this file to the root of your project, then run `npx rhachet-hooks sync`.
import { relative } from 'node:path';
import { defineConfig, hook } from 'rhachet-hooks';

const keepGeneratedFiles = hook()
  .id('keep-generated-files')
  .on('file:write', 'file:edit', 'file:delete')
  .do(async (ctx, next) => {
    const path = relative(ctx.cwd, ctx.event.path);
    if (!path.split(/[\\/]/).includes('generated')) return next();
    ctx.results.push({ blocked: true, reason: `${path} is generated. Change its source and build again.` });
  })
  .build();

const leavePublishingToCi = hook()
  .id('leave-publishing-to-ci')
  .on('shell:before')
  .priority(10)
  .filter((event) => /^\s*(npm|pnpm|yarn) publish\b/.test(event.command))
  .do((ctx) => {
    ctx.results.push({ blocked: true, reason: 'CI publishes this package. Open a pull request instead.' });
  })
  .build();

const briefTheAgent = hook()
  .id('brief-the-agent')
  .on('session:start')
  .do(async (ctx, next) => {
    ctx.results.push({ context: 'Run `npm test` before you say that a change is done.' });
    await next();
  })
  .build();

export default defineConfig({
  hooks: [keepGeneratedFiles, leavePublishingToCi, briefTheAgent],
  settings: { hookTimeout: 2000 },
});
