/** the folder from which a package resolves: inside node_modules, so that a project of the same name cannot stand in for it */
export const resolutionBaseOf = (input: { name: string; installedAt: string }): string =>
  input.installedAt.slice(0, -input.name.length);
