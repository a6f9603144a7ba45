import { readdirSync, readFileSync } from 'node:fs';

/** The licence of every package whose code is among the bundled `inputs`. */
export const listLicences = (inputs) => {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const sections = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r', '').trim() : '';
    return `== ${name} ${version} (${license})\n\n${text}\n`;
  });
  return [...new Set(sections)].sort().join('\n');
};
