/** what a program such as sudo, ssh or bash goes on to run */
export interface InnerCommand {
  /** a script for a shell, or the words of one program */
  code: string | string[];
  cwd?: string;
  stdin?: string;
  params?: string[];
  variables?: [name: string, value: string][];
  /** its `cd` and assignments last */
  isSameShell?: boolean;
}
