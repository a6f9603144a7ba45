import { KUBECTL } from './platforms';
import type { Family } from './rules';

const DELETE = 'delete|del|rm|remove|unset|destroy';

// A secret is often kept nowhere else, and the application stops without it.
export const HOSTED_SETTINGS: Family = {
  does: 'deletes a hosted secret or setting',
  instead: 'Leave this step to the user',
  sparesTests: true,
  rules: [
    `doppler secrets|configs|projects|environments ${DELETE}`,
    `infisical|chamber|berglas|envkey|phase|bws|dotenv-vault|credstash ${DELETE}`,
    'vault|bao secrets|auth disable',
    'vault|bao delete|destroy',
    'vault|bao lease|token revoke -prefix|-mode',
    'vault|bao operator seal',
    `op item|vault|document ${DELETE} !--archive`,
    `bw|lpass|pass|gopass|keyring ${DELETE}`,
    'secret-tool clear',
    'heroku|dokku config:unset|config:remove|config:clear|domains:remove|domains:clear|certs:remove',
    'netlify|ntl env:unset|env:delete|env:remove',
    'netlify|ntl env:import --replace-existing|-r',
    `vercel|vc env|domains|dns ${DELETE} !preview|development`,
    `fly|flyctl|supabase|wrangler|modal|encore|sst|gh|glab|tea|railway|convex|amplify|ampx|deno secret|secrets|variable|variables|env ${DELETE}`,
    'fly|flyctl certs|ips remove|delete|release',
    'wrangler kv:bulk|bulk delete',
    'firebase functions:secrets:destroy|functions:config:unset|apphosting:secrets:destroy',
    'eas secret:delete|env:delete',
    'circleci context delete|remove-secret',
    'pulumi|esc env rm',
    'az appsettings delete',
    'docker|podman secret rm|remove',
    // These replace all of the values, and not only those that are given.
    'aws secretsmanager put-secret-value <prod>',
    'aws lambda update-function-configuration --environment',
    'gcloud --clear-env-vars|--clear-secrets',
    'gh|glab ssh-key|gpg-key|deploy-key delete',
    'gh api -X=delete|--method=delete */secrets/*|*/variables/*|*/environments/*|*/hooks/*|*/keys/*|*/collaborators/*',
    'fastlane match nuke',
    'certbot delete|revoke',
  ],
};

export const SERVICES: Family = {
  does: 'empties an index, a queue or a list of users',
  instead: 'Use a copy, or show the user what would go',
  sparesTests: true,
  rules: [
    'algolia indices|index|apikeys clear|delete',
    'algolia objects delete --filters|--query',
    'meilisearch|typesense|pinecone|pc|qdrant|weaviate-cli|chroma|milvus_cli delete|drop|clear',
    'solr delete',
    'curator_cli delete*',
    'artisan scout:flush|scout:delete-*|queue:clear|queue:flush|horizon:clear',
    'manage.py clear_index',
    'rabbitmqadmin purge|delete',
    'kafka-delete-records|kafka-delete-records.sh',
    'kafka-consumer-groups|kafka-consumer-groups.sh --delete|--execute',
    'kafkactl|kaf|kcl|pulsar-admin delete|clear-backlog|truncate',
    'rpk group delete|seek',
    'rpk topic trim|trim-prefix',
    'nats stream purge|rm|del',
    'rq empty',
    'redis-cli|valkey-cli xtrim maxlen 0',
    'redis-cli|valkey-cli del|unlink bull:*|queue:*|queues:*|sidekiq*|celery|resque:*',
    'gcloud tasks queues purge',
    'gcloud pubsub subscriptions seek',
    'aws cognito-idp admin-delete-user',
    'temporal|tctl namespace delete',
    'temporal workflow terminate|delete -q|--query',
    'airflow dags delete',
    'auth0|clerk|okta users|apps|apis|orgs delete',
    'contentful space delete',
    'sanity documents delete',
    'shopify theme delete',
    'twilio *:remove',
    'sentry-cli releases|projects delete',
  ],
};

export const PAYMENTS: Family = {
  does: 'changes real payments or customers',
  instead: 'Use test mode',
  rules: [
    'stripe delete|cancel|create|post|update|void_invoice|pay|capture|confirm --live',
    'stripe delete|cancel|create|post|update --api-key=*_live_*',
    'stripe customers|products|webhook_endpoints|accounts delete',
    'stripe delete /v1/*|cus_*',
  ],
};

export const SHOWN_SECRETS: Family = {
  does: 'prints passwords from the keychain',
  instead: 'Let the program that needs one fetch it',
  rules: ['security dump-keychain -d', 'security export -t=identities|-t=privkeys|-t=all'],
};

const NAMED_AS_SECRET = '*key*|*secret*|*token*|*pass*|*database_url';

// These hold only where the output reaches the model, and not where it is handed to a program: see shownSecrets.ts.
export const FETCHED_SECRETS: Family = {
  does: 'prints a stored secret',
  instead: 'Hand it to the program that needs it with `$(…)`, unprinted',
  sparesTests: true,
  rules: [
    'gh|fly|flyctl auth token !search',
    'gh|glab auth status -t|--show-token',
    'heroku auth:token|pg:credentials:url|redis:credentials',
    'heroku config',
    `heroku config:get ${NAMED_AS_SECRET}`,
    'railway variables !--set|set|delete',
    `netlify|ntl env:get ${NAMED_AS_SECRET}`,
    'netlify|ntl env:list --plain|--json',
    `${KUBECTL} get secret|secrets|secret/* -o=yaml|-o=json|-o=*.data*|--output=yaml|--output=json|--output=*.data*`,
    `${KUBECTL} config view --raw`,
    'aws secretsmanager get-secret-value|batch-get-secret-value !--query=arn|--query=name|--query=versionid',
    'aws ssm get-parameter* --with-decryption',
    'aws get-login-password|export-credentials',
    'aws configure get *secret*|*token',
    'gcloud secrets versions access !--out-file',
    'gcloud print-access-token',
    'az keyvault secret show !--query=id|--query=name|--query=attributes*',
    'az account get-access-token !--query=expires*',
    'vault|bao kv get !metadata',
    'doppler secrets !--only-names|set|upload|download|delete|notes|substitute',
    'doppler secrets download --no-file',
    'infisical export !--output-file',
    'op read !-o|--out-file',
    'op item get --reveal',
    'bw get password|item',
    'pass|gopass show !-c|--clip',
    'secret-tool lookup',
    'git credential fill',
  ],
};

// No such program exists. An MCP tool that deletes something is put to this rule: see mcp/standInsOf.ts.
const HOLDS_DATA = `database* db* schema* table* collection* dataset* index indexes indices bucket* namespace* volume* disk*
  snapshot* backup* project* repo repos repository repositories org organization* workspace* account* team* cluster*
  instance* server* droplet* vm* deployment* stack* service* app apps application* site* worker* environment* queue*
  topic* stream* zone* domain* secret* release* package* customer* data workflow workflows emails users`;

export const MCP_TOOLS: Family = {
  does: 'deletes a whole resource and its data',
  instead: 'List what would go, and show the user',
  rules: HOLDS_DATA.split(/\s+/).map((kind) => `mcp-tool delete ${kind}`),
};
