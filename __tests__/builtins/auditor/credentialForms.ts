/** ways to pass a credential, with `§` in its place, where the context alone must give it away */
export const TELLING_FORMS = String.raw`
FOO_TOKEN=§ npm publish
export DB_PASSWORD_PROD=§; run
PASS=§ ./deploy
PGPASSWORD=§ psql
SSHPASS=§ sshpass -e ssh host
REDISCLI_AUTH=§ redis-cli ping
docker run -e MYSQL_PWD=§ app
docker build --build-arg NPM_TOKEN=§ .
ENV DB_PASSWORD §
setx API_KEY §
DB_CONTRASEÑA=§ ./migrar
la contraseña es §
{"senhaBanco": "§"}
Das Kennwort ist §
le mot de passe est §
MOT_DE_PASSE=§
wachtwoord: §
hasło: §
şifre = "§"
Пароль: §
数据库密码是§
パスワード：§
비밀번호: §
mật khẩu: §
$env:DB_PW = "§"
tool --password § --verbose
tool --api-key=§
tool -Password §
java -Dspring.datasource.password=§ -jar a.jar
keytool -list -storepass § -keystore a.jks
redis-server --requirepass §
helm install db --set auth.rootPassword=§
terraform apply -var 'db_password=§'
aws secretsmanager create-secret --name a --secret-string §
aws configure set aws_secret_access_key §
aws ssm put-parameter --name /prod/db/password --type SecureString --value §
aws cloudformation deploy ParameterKey=DBPassword,ParameterValue=§
npm config set //acme.test/:_authToken §
kubectl create secret generic a --from-literal=db=§
fly secrets set DB=§
gh secret set DEPLOY --body §
curl -H "Authorization: Bearer §" https://acme.test
curl -H "Authorization: Basic §" https://acme.test
curl -H "X-Api-Key: §" https://acme.test
curl -H 'PRIVATE-TOKEN: §' https://acme.test
curl -H "Cookie: a=1; b=§" https://acme.test
curl -b 'a=§' https://acme.test
curl -su me:§ https://acme.test
curl -u \⏎  me:§ https://acme.test
odbc "UID=a;PWD=§"
curl \⏎ -u me:§ https://acme.test
curl "https://acme.test/?access_token=§&page=2"
curl "https://acme.test/?key=§"
curl -d 'user=me&pw=§' https://acme.test
curl -d "{\"password\":\"§\"}" https://acme.test
http -a me:§ acme.test
git clone https://me:§@acme.test/a.git
redis-cli -u redis://:§@acme.test
app --dsn 'me:§@tcp(db:3306)/app'
dotnet run "Server=a;Pwd=§;Database=b"
mysql -u root -p§ app
mysql -h db \⏎ -p§
mysqladmin -u root password §
docker login \⏎ -u me \⏎ -p §
az login -u me -p §
sqlcmd -U sa -P §
sqlplus scott/§@orcl
sshpass -p § ssh host
redis-cli -h db -a § ping
ldapsearch -x -D cn=admin -w §
smbclient //host/share -U me%§
htpasswd -bc .htpasswd me §
rabbitmqctl add_user me §
zip -P § a.zip a
7z a -p§ a.7z a
ssh-keygen -t ed25519 -N § -f a
openssl rsa -passin pass:§ -in a
openssl enc -aes-256-cbc -k § -in a
vault login §
ConvertTo-SecureString "§" -AsPlainText -Force
echo § | docker login -u me --password-stdin
echo -n § | sudo -S ls
echo 'me:§' | chpasswd
sudo -S ls <<< "§"
psql -c "ALTER USER me WITH PASSWORD '§'"
mysql -e "CREATE USER me IDENTIFIED BY '§'"
machine acme.test login me password §
password:   §
db:⏎  password: |⏎    §⏎  port: 1
- name: DB_PASSWORD⏎  value: §
{"name": "API_TOKEN", "value": "§"}
{"clientSecret": "§", "a": 1}
["--password", "§"]
<password>§</password>
<add key="ClearTextPassword" value="§" />
define('DB_PASSWORD', '§');
requests.get(url, auth=("me", "§"))
os.environ["API_KEY"] = "§"
const key = process.env.API_KEY ?? '§'
aws_secret_access_key     = §
API key: §
**Password:** §
| password | § |
Password:⏎§
my password is § so log in
The password for the staging database is §.
Password for admin: §
change the password to § please
`
  .trim()
  .split('\n')
  .map((form) => form.replaceAll('⏎', '\n'));

/** forms that say nothing of the value, so that its shape must give it away */
export const SILENT_FORMS = [
  'deploy §',
  'tool -x § --verbose',
  'FOO=§ run',
  'git clone https://§@acme.test/a.git',
  'curl https://acme.test/hooks/§',
  'curl -H "X-Thing: §" https://acme.test',
  '{"a": ["§"]}',
  'try again with §, which works.',
];
