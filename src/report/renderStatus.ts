export { describeNotice, describeScope } from './wording';
