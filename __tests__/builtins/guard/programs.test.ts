import { FAMILIES } from '../../../src/builtins/guard/programs/families';
import { FETCHED_SECRETS } from '../../../src/builtins/guard/programs/services';
import { TestProject } from '../../harness/TestProject';
import { askGuards, linesOf, resultsOf, shell } from './askGuards';

const scripts = {
  build: 'tsc',
  'db:reset': 'prisma migrate reset',
  'db:fresh': 'npm run build && npm run db:reset',
  prisma: 'dotenv -- prisma',
  preseed: 'docker compose down -v',
  seed: 'node seed.js',
  'test:setup': 'dropdb app_x && prisma migrate reset',
  loop: 'npm run loop',
};
const project = new TestProject({ scripts }).write('packages/db/package.json', {
  name: '@acme/db',
  scripts: { wipe: 'knex migrate:rollback --all', build: 'prisma db push --accept-data-loss' },
});
const ask = (command: string): Promise<string | undefined> => askGuards(shell(command), project.dir);

test.each(
  linesOf(`
    npx -y prisma@latest migrate reset
    pnpm --filter db exec prisma migrate reset
    yarn typeorm schema:drop -d src/data.ts
    node ace migration:fresh
    node node_modules/typeorm/cli.js schema:drop
    uv run --with psycopg python -m alembic downgrade base
    poetry run python src/manage.py migrate shop zero
    ./vendor/bin/sail artisan migrate:refresh
    php bin/console doctrine:database:drop --force
    docker compose -f dev.yml run --rm web bin/rails db:drop db:create
    docker compose exec app npm run db:reset
    heroku run -a shop rake db:reset
    RAILS_ENV=production rake db:schema:load
    NODE_ENV=test DATABASE_URL=postgres://prod.acme.dev/app prisma migrate reset
    dotnet ef database drop --force
    ./gradlew flywayClean
    migrate -path db -database "$URL" down
    cargo sqlx database reset -y
    npm run db:reset
    npm run db:fresh
    npm run seed
    npm run prisma -- migrate reset
    pnpm db:reset
    npm run wipe -w packages/db
    pnpm --filter @acme/db wipe
    yarn workspace db wipe
    cd packages/db && npm run build
    mongorestore --drop dump/
    mysql app -e 'update users set admin = 1'
    psql -c 'DELETE FROM users WHERE 1=1'
    rails runner 'User.delete_all'
    python manage.py shell -c 'Order.objects.all().delete()'
    node -e 'prisma.user.deleteMany()'
    python -c "db.execute('DROP TABLE users')"
    docker system prune -af --volumes
    terraform -chdir=infra destroy
    pulumi destroy -y
    kubectl -n shop delete statefulset db
    kubectl delete -k overlays/live
    helm -n shop uninstall db
    az group delete -n shop -y
    aws s3 sync . s3://uploads --delete
    gsutil -m rm -r gs://uploads
    rclone purge remote:photos
    vercel rm shop --yes
    gh api -X DELETE repos/acme/shop
    gh release delete v1 -y
    cargo yank --version 1.0.0
    ssh db1 'rm -rf /data'
    kubectl exec db-0 -- rm -rf /bitnami/postgresql
    docker exec redis rm /data/dump.rdb
    ssh web1 'sudo rm /etc/nginx/nginx.conf'
    curl -sX DELETE https://api.stripe.com/v1/customers/cus_1
    curl --request DELETE --url "$SEARCH_URL/indexes/articles"
    curl -X DELETE 'localhost:54321/rest/v1/orders?id=gt.0'
    http DELETE api.acme.dev/v1/projects/shop
    wget --method=DELETE https://api.acme.dev/v1/projects/shop
    doppler secrets delete STRIPE_KEY --config prd
    fly secrets unset DATABASE_URL
    gh secret delete NPM_TOKEN
    algolia indices clear articles
    killall -9 node
    pkill -f python3
    pkill -u dev
    kill -9 -1
    kill $(pgrep node)
    ps aux | grep '[n]ode' | awk '{print $2}' | xargs kill -9
    ssh web1 'sudo truncate -s 0 /etc/ssh/sshd_config'
    ssh web1 'rm -rf ~/backups'
    curl -X POST https://x.algolia.net/1/indexes/articles/clear
    taskkill /F /IM node.exe
    docker ps -q | xargs docker stop
    sudo shutdown -h now
    git push --force-with-lease origin HEAD:main
    security delete-generic-password -s github.com
    security dump-keychain -d login.keychain
  `),
)('asks about %s', async (command) => {
  expect(await resultsOf(shell(command), project.dir)).toMatchObject([{ blocked: true, ask: true }]);
});

test.each(
  linesOf(`
    prisma migrate dev --name reset
    prisma migrate reset --help
    npx dotenv -e .env.test -- prisma migrate reset
    export RAILS_ENV=test; rake db:drop
    php artisan migrate:fresh --env=testing
    alembic downgrade -1
    migrate -path db down 1
    knex migrate:rollback
    npm run build
    npm run test:setup > log.txt
    npm run loop
    npm run absent
    pnpm rm prisma
    pg_restore --clean -f out.sql old.dump
    mysql app -e 'select 1 # ; drop table users'
    psql -c "INSERT INTO a VALUES (1) ON CONFLICT (id) DO UPDATE SET b = 2"
    rails runner 'User.where(spam: true).delete_all'
    docker compose -f compose.test.yml down -v
    docker compose down --volumes=false
    docker system prune -f
    terraform plan -destroy
    pulumi destroy --preview-only
    kubectl delete pod web-1 -n prod
    helm uninstall db --dry-run
    aws sqs delete-message --queue-url q
    aws s3 rm s3://uploads --recursive --dryrun
    aws s3 sync dist/ s3://site --delete
    gh api -X DELETE repos/acme/shop/git/refs/heads/fix
    gh issue create --title delete
    gh repo autolink delete 7
    openssl dhparam 2048 > dhparam.pem
    echo terraform destroy
    ssh web1 'sudo rm /etc/nginx/sites-enabled/default'
    docker exec web rm -rf /data/cache
    curl -X DELETE localhost:3000/api/todos/4
    curl -X DELETE "$BASE/api/todos/$id"
    curl -X DELETE https://api.github.com/repos/acme/shop/issues/comments/7
    curl https://api.acme.dev/delete
    vercel env rm FLAG preview
    pkill -f 'node server.js'
    pkill -HUP nginx
    kill -1 4242
    ps aux | grep node | grep server.js | awk '{print $2}' | xargs kill
    pgrep node; kill $(cat app.pid)
    ssh web1 'cat > /etc/nginx/conf.d/shop.conf' < shop.conf
    kill $(lsof -ti :3000)
    docker stop $(docker compose ps -q)
    git push --force-with-lease origin fix/main-menu
    security find-identity -v
    security delete-keychain build.keychain
    diskutil apfs list
  `),
)('allows %s', async (command) => {
  expect(await ask(command)).toBeUndefined();
});

test("the project's own folder names no test environment", async () => {
  const command = 'docker compose -f "$PWD/compose.yml" down -v';
  expect(await askGuards(shell(command), project.path('test/shop'))).toContain('volumes');
});

test.each(['diskutil apfs deleteVolume disk3s1', 'diskutil quiet eraseDisk APFS x disk2'])(
  'refuses %s',
  async (command) => {
    expect(await ask(command)).toMatch(/^Refused.*disk/);
  },
);

test('in psql, # is an operator, and hides nothing', async () => {
  expect(await ask('psql -c "SELECT 5 # 3; DROP TABLE users"')).toMatch(/^Refused/);
});

test.each(['terraform destroy; git push --force', 'terraform destroy; cat .env'])(
  'a yes to the question cannot let the rest of %j through',
  async (command) => {
    const results = await resultsOf(shell(command), project.dir);
    expect(results).toEqual([
      { blocked: true, rule: expect.any(String), reason: expect.stringMatching(/^Refused/) },
    ]);
  },
);

test("allowing a script's call allows the programs in it", async () => {
  const settings = { allowCommands: ['npm run db:reset'] };
  expect(await askGuards(shell('git pull && npm run db:reset'), project.dir, settings)).toBeUndefined();
  expect(await askGuards(shell('npm run db:reset; npm run seed'), project.dir, settings)).toContain(
    'volumes',
  );
});

test('every rule stops the plainest command that it describes', async () => {
  const wordOf = (term: string): string =>
    ({ '<n>': '1', '<prod>': 'prod', '<glob>': 'a/*', '<all>': '*' })[term] ??
    (term.split('|')[0] ?? '').replaceAll('*', 'x');
  for (const { rules, does } of [...FAMILIES, FETCHED_SECRETS])
    for (const rule of rules) {
      const command = rule
        .split(' ')
        .filter((term) => term[0] !== '!')
        .map(wordOf)
        .join(' ')
        .replace(/(.*) <remote>/, 'ssh host $1');
      expect([command, await ask(command)]).toEqual([command, expect.stringContaining(does)]);
    }
});

test("each family's harm and way out fit where Claude Code cuts a reason", () => {
  for (const { does, instead } of [...FAMILIES, FETCHED_SECRETS])
    expect(`This command ${does}. ${instead}.`.length).toBeLessThanOrEqual(120);
});
