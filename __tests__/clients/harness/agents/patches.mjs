const prefix = (sign, text) => text.replace(/\n$/, '').replace(/^/gm, sign);
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n');

export const writePatch = ({ path, content }) => patch(`*** Add File: ${path}`, prefix('+', content));

export const editPatch = ({ path, from, to }) =>
  patch(`*** Update File: ${path}`, '@@', prefix('-', from), prefix('+', to));
