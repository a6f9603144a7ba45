// The published types bring in all of npm's own, and we pass only these fields.
declare module 'npm-packlist' {
  export default function packlist(tree: {
    path: string;
    package: object;
    isProjectRoot: boolean;
  }): Promise<string[]>;
}
