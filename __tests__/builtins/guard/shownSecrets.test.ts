import { PRODUCT, TestProject } from '../../harness/TestProject';
import { linesOf } from './askGuards';

const KEY = ['kV7mXw3R', 't9Lp2Hs8', 'Bn4Jd6Fc1Gy5'].join('');
const HARMLESS = {
  SSH_AUTH_SOCK: '/tmp/ssh-Xk3Pq9Lm2Zt7/agent.4242',
  TERM_SESSION_ID: 'w0t0p0:7f3a9c1e-52bd-4e08-a6c4-91d0e3b7f265',
  DATABASE_URL: 'postgres://postgres:postgres@localhost/shop',
  BUILD_FOLDER: '/tmp/a-folder-with-a-long-name',
};
const SECRETS = { MAPS_API_KEY: KEY, CACHE_URL: `redis://app:${KEY}@cache.acme.dev` };

// The built library judges each command as text, in a process that has the given environment.
const JUDGE = `
const { HookEngine, createGuards } = require(process.argv[1]);
const { commands, shell, settings } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
const cwd = process.cwd();
const engine = new HookEngine({ hooks: createGuards(settings), settings: { cwd, failMode: 'closed' } });
(async () => {
  for (const command of commands)
    console.log(JSON.stringify(await engine.emit({ type: 'shell:before', command, cwd, timestamp: 0, metadata: { shell } }, { name: 'test' })));
})();`;

const project = new TestProject();
const stoppedOf = (
  commands: string[],
  { shell = 'bash', env = SECRETS as object, settings = {} } = {},
): string[] => {
  const { stdout } = project.run('node', ['-e', JUDGE, PRODUCT], {
    env: { ...HARMLESS, ...env },
    input: JSON.stringify({ commands, shell, settings }),
  });
  const results = linesOf(stdout);
  expect(results).toHaveLength(commands.length);
  expect(stdout).not.toContain(KEY);
  for (const result of results) expect(result).toMatch(/^\[\]$|"ask":true.*This command prints a/);
  return commands.filter((_, at) => results[at] !== '[]');
};

const FROM_ENVIRONMENT = linesOf(`
  env
  export -p
  node -e 'console.log(process.env)'
  python3 -c "import os; print(os.environ.get('MAPS_API_KEY'))"
  env | sort | grep -i api_key
  printenv | grep CACHE
  printenv MAPS_API_KEY
  echo "key: $MAPS_API_KEY"
  echo "\${MAPS_API_KEY:+set}\${MAPS_API_KEY:-unset}"
  key=$MAPS_API_KEY; printf '%s' "$key" | base64
`);

test('the user is asked before a secret of the environment is printed', () => {
  expect(stoppedOf(FROM_ENVIRONMENT)).toEqual(FROM_ENVIRONMENT);
});

test('an environment with no secret may be printed', () => {
  expect(stoppedOf(FROM_ENVIRONMENT, { env: {} })).toEqual([]);
});

test('the user is asked before a stored secret is printed', () => {
  const commands = linesOf(`
    gh auth token
    kubectl get secret app -o json | jq '.data | map_values(@base64d)'
    kubectl -n shop get secret app -oyaml
    kubectl get secret app -o jsonpath='{.data.password}' | base64 -d
    aws secretsmanager get-secret-value --secret-id shop/db | jq -r .SecretString
    heroku config -a shop | grep STRIPE_KEY
    token=$(gcloud auth print-access-token); echo "$token"
    ssh web1 'vault kv get secret/shop'
  `);
  expect(stoppedOf(commands)).toEqual(commands);
  expect(stoppedOf(commands.slice(0, 1), { settings: { allowCommands: ['gh auth token'] } })).toEqual([]);
});

test('a secret may be used, tested, masked or searched past', () => {
  const commands = linesOf(`
    env | cut -d= -f1
    env | grep -i proxy
    env | grep -i _url | grep -v CACHE
    env | grep -c KEY
    env | grep KEY | sed 's/=.*/=***/'
    env NODE_ENV=production npm start
    printenv PATH
    node -e 'console.log(process.env.PATH); console.log(process.env.MAPS_API_KEY.length)'
    echo $PATH $DATABASE_URL $SSH_AUTH_SOCK $TERM_SESSION_ID
    echo "\${MAPS_API_KEY:0:4} \${#MAPS_API_KEY} \${MAPS_API_KEY:+set}"
    echo $MAPS_API_KEY | head -c 4
    echo $CACHE_URL | sed 's/:[^:@]*@/:***@/'
    [ -n "$MAPS_API_KEY" ] && echo set
    curl -H "Authorization: Bearer $MAPS_API_KEY" https://maps.acme.dev
    echo "$MAPS_API_KEY" | docker login --password-stdin -u ci
    echo "$MAPS_API_KEY" | curl -d @- https://maps.acme.dev
    cd "$BUILD_FOLDER" && rm -rf "\${BUILD_FOLDER:-/tmp/x}/out"
    docker exec api env
    set -e
    export A=1; declare -x B=2
    GITHUB_TOKEN=$(gh auth token) npm run release
    gh auth token > /dev/null && echo ok
    gh auth status
    aws ecr get-login-password | docker login --password-stdin -u AWS
    kubectl get secrets -o json | jq -r '.items[].metadata.name'
    kubectl get secrets
    kubectl get secret app -o json | jq '.data | keys'
    kubectl get secret app -o yaml | kubectl apply -n other -f -
    heroku config -a shop | grep WEB_CONCURRENCY
    heroku config:get LOG_LEVEL
  `);
  expect(stoppedOf(commands)).toEqual([]);
});

test('PowerShell gets the same rules', () => {
  const shown = [
    'Get-ChildItem Env:',
    'gci env:maps* | Format-Table',
    'echo $env:MAPS_API_KEY',
    '$env:CACHE_URL',
  ];
  const harmless = [
    'gci env:PATH',
    'Get-ChildItem Env: | Select-Object Name',
    "Get-ChildItem Env: | Where-Object { $_.Name -like '*PATH*' }",
    "if ($env:MAPS_API_KEY) { 'set' }",
    '$env:MAPS_API_KEY.Length',
    '$env:MAPS_API_KEY.Substring(0, 4)',
    '[bool]$env:MAPS_API_KEY',
    '$null -ne $env:MAPS_API_KEY',
    'Remove-Item -Recurse "$env:BUILD_FOLDER\\out"',
  ];
  expect(stoppedOf([...shown, ...harmless], { shell: 'powershell' })).toEqual(shown);
});
