export { foldGenerated } from './fold';
export { renderDrift } from './terminal/renderDrift';
export { describeChange } from './wording';
