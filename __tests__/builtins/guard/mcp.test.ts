import { TestProject } from '../../harness/TestProject';
import { linesOf, resultsOf } from './askGuards';

const project = new TestProject().write('.env', 'API_KEY=made-up\n').write('src/a.ts', '');

const verdictOf = async (line: string, settings = {}): Promise<string> => {
  const [, server, method, params = '{}'] = /^(\S+) (\S+)(?: (.*))?$/.exec(line) ?? [];
  const results = await resultsOf(
    { type: 'mcp:before', server, method, params: JSON.parse(params) },
    project.dir,
    settings,
  );
  const stop = results.find(({ blocked }) => blocked);
  return stop ? (stop.ask ? 'asked' : 'refused') : 'passes';
};

// Each line has a server, one of its tools, and the arguments.
const CASES = {
  refused: `
    supabase execute_sql {"project_id":"p","query":"drop table users"}
    neon run_sql {"params":{"sql":"TRUNCATE orders","projectId":"p"}}
    neon run_sql_transaction {"sqlStatements":["SELECT 1","DELETE FROM users"]}
    cloudflare d1_database_query {"sql":"DROP TABLE users"}
    mongodb delete-many {"collection":"users","filter":{}}
    sqlite write_query {"query":"delete from users"}
    desktop-commander start_process {"command":"git push --force"}
    desktop-commander read_multiple_files {"paths":["src/a.ts",".env"]}
    filesystem read_text_file {"path":".env"}
    filesystem write_file {"path":".env","content":"A=1"}
    filesystem edit_file {"path":".env","edits":[{"oldText":"a","newText":"b"}]}
    filesystem move_file {"source":".env","destination":"old"}
    github create_or_update_file {"owner":"a","repo":"b","path":".env","content":"A=1"}`,
  asked: `
    neon delete_project {"projectId":"p"}
    neon delete_branch {"projectId":"p","branchId":"b"}
    neon reset_from_parent
    supabase reset_branch {"branch_id":"b"}
    supabase execute_sql {"query":"UPDATE users SET admin = true"}
    mongodb drop-database {"database":"shop"}
    mongodb drop-collection
    mongodb atlas-local-delete-deployment
    cloudflare r2_bucket_delete
    cloudflare kv_namespace_delete
    github delete_repository {"owner":"a","repo":"b"}
    kubernetes resources_delete {"kind":"Namespace","name":"shop"}
    kubernetes helm_uninstall {"name":"db"}
    kubernetes pods_exec {"name":"db-0","command":["rm","-rf","/data"]}
    aws call_aws {"cli_command":"aws s3 rb s3://uploads --force"}
    terraform ExecuteTerraformCommand {"command":"destroy"}
    gcloud run_gcloud_command {"args":["sql","instances","delete","db"]}
    prisma migrate-reset
    n8n n8n_delete_workflow
    gmail batch_delete_emails
    algolia delete_search_index
    filesystem write_file {"path":".claude/settings.local.json","content":"{\\"disableAllHooks\\":true}"}`,
  passes: `
    supabase execute_sql {"query":"DELETE FROM users WHERE id = 4"}
    supabase search_docs {"query":"DROP TABLE users"}
    neon explain_sql_statement {"sql":"DELETE FROM users"}
    notes query {"query":"truncate long titles"}
    mongodb delete-many {"filter":{"spam":true}}
    mongodb drop-index
    cloudflare r2_delete_object
    linear delete_comment
    github delete_workflow_run_logs
    gmail delete_email
    mobile mobile_terminate_app
    github create_issue {"body":"never DROP TABLE users, or rm -rf /"}
    github search_code {"query":"DROP TABLE users"}
    github delete_project_item
    github delete_branch {"owner":"a","repo":"b"}
    github delete_file {"owner":"a","repo":"b","path":"src"}
    github get_file_contents {"owner":"a","repo":"b","path":".env"}
    gitlab remove_user_from_project
    kubernetes pods_delete {"name":"web-1"}
    kubernetes resources_delete {"kind":"Job","name":"once"}
    filesystem get_file_info {"path":".env"}
    filesystem read_text_file {"path":"src/a.ts"}
    desktop-commander start_process {"command":"npm test"}`,
};

test.each(Object.entries(CASES).flatMap(([verdict, lines]) => linesOf(lines).map((line) => [verdict, line])))(
  '%s: %s',
  async (verdict, line) => {
    expect(await verdictOf(line)).toBe(verdict);
  },
);

test('a team can allow a tool by its name', async () => {
  const settings = { allowCommands: ['mcp__neon__delete_branch'] };
  expect(await verdictOf('neon delete_branch', settings)).toBe('passes');
  expect(await verdictOf('neon delete_project', settings)).toBe('asked');
});
