import type { Family } from './rules';

const DOCKER = 'docker|podman|nerdctl|finch';
const KUBECTL = 'kubectl|oc|k|microk8s|k3s';
const TERRAFORM = 'terraform|tofu|terragrunt|terraspace|cdktf';
const STATEFUL =
  'ns|ns/*|namespace*|project|pvc*|*,pvc*|pv|pv/*|persistentvolume*|sts*|statefulset*|crd*|customresourcedefinition*|volumesnapshot*|secret*|node|nodes|cluster*';
// a site is published by mirroring its build, which deletes only the previous build
const NO_BUILD = '!*dist|*dist/|*build|*build/|*out|*out/|*public|*public/|*site|*site/|*html|*html/';

export const VOLUMES: Family = {
  does: 'deletes volumes, with the data in them',
  instead: 'Stop the containers, and keep the volumes',
  sparesTests: true,
  rules: [
    `${DOCKER} compose down -v|--volumes|--volume`,
    'docker-compose|podman-compose|sail down -v|--volumes|--volume',
    `${DOCKER} compose rm -v|--volumes`,
    `${DOCKER} volume rm|remove|prune !*cache|*node_modules`,
    `${DOCKER} system prune --volumes`,
    'podman system|machine reset',
    'podman machine rm',
    'supabase stop --no-backup',
    'colima|limactl|orb|orbctl|multipass|lxc|incus delete',
    'ddev delete -O|--omit-snapshot',
    'lando|vagrant destroy',
    'rdctl factory-reset',
    'wsl --unregister',
    'virsh undefine --remove-all-storage',
    'virsh vol-delete|vol-wipe',
    'zfs destroy !*@*|-n',
  ],
};

export const INFRASTRUCTURE: Family = {
  does: 'tears down infrastructure or its state',
  instead: 'Show the user a plan or preview first',
  sparesTests: true,
  rules: [
    `${TERRAFORM} destroy|destroy-all|down !plan`,
    `${TERRAFORM} apply -destroy|--destroy`,
    `${TERRAFORM} state rm|push !-dry-run`,
    `${TERRAFORM} workspace delete -force`,
    `${TERRAFORM} force-unlock`,
    `${TERRAFORM} apply -auto-approve|--auto-approve <prod>`,
    `${TERRAFORM} apply -auto-approve|--auto-approve -replace`,
    'pulumi destroy|down',
    'pulumi stack rm|remove',
    'pulumi state delete',
    'cdk|aws-cdk|cdklocal|alchemy|nitric destroy',
    'serverless|sls|sst remove',
    'sam|sceptre|chalice|amplify|ampx|copilot delete',
    'azd down',
    'eb terminate',
    'zappa undeploy',
    'aws-nuke --no-dry-run',
    'cloud-nuke aws',
    'nomad stop -purge',
    'juju destroy-*',
    'kamal remove',
    'vault secrets disable',
    'vault kv metadata delete',
    'vault kv destroy',
  ],
};

export const KUBERNETES: Family = {
  does: 'deletes cluster resources and their data',
  instead: 'Try --dry-run, or restart a rollout',
  sparesTests: true,
  rules: [
    `${KUBECTL} delete ${STATEFUL} !pod|pods|po|clusterrole*`,
    `${KUBECTL} delete --all|-A|--all-namespaces !pod|pods|po|job|jobs|events`,
    `${KUBECTL} delete --all -A|--all-namespaces`,
    `${KUBECTL} delete all|-k|--kustomize|-R|--recursive|-f=*/|-f=.`,
    `${KUBECTL} delete -f=*pvc*|-f=*volume*|-f=*namespace*|-f=*stateful*|-f=*postgres*|-f=*mysql*|-f=*mongo*`,
    `${KUBECTL} delete <prod> !pod|pods|po|pod/*|job|jobs|job/*`,
    `${KUBECTL} apply --prune --all`,
    'helm uninstall|delete|del|un !plugin|repo',
    'helmfile destroy|delete',
    'argocd app|appset|proj delete',
    'flux uninstall|delete',
    'istioctl uninstall --purge',
    'velero backup delete',
    'eksctl|kops delete cluster|nodegroup',
    'minikube delete',
    'kubeadm|talosctl reset',
  ],
};

export const CLOUDS: Family = {
  does: 'deletes a cloud resource and its data',
  instead: 'List what would go, and show the user',
  sparesTests: true,
  rules: [
    'aws delete-*|terminate-*|purge-queue|schedule-key-deletion|close-account !delete-message*|delete-tags|delete-item|delete-object|delete-change-set|delete-*-policy|delete-*-version|delete-alarms',
    'gcloud delete|destroy !config|tags|versions|revisions|images|components',
    'az delete|delete-batch|purge !config|extension|tag|lock|assignment|blob',
    'az storage delete-batch',
    'az deployment create --mode=complete',
    'remove-az*|remove-s3bucket|remove-ec2instance|remove-rds*|remove-ddbtable|remove-cfnstack',
    'bq rm',
    'cbt deletetable|deleteinstance|deleteallrows',
    'doctl|hcloud|linode-cli|linode|vultr-cli|scw|civo|exo|oci|ibmcloud|openstack|yc delete|destroy|terminate|rm|bulk-delete !context|auth|config',
    'databricks|snow delete|drop|destroy|permanent-delete',
    // hosting
    'heroku apps:destroy|apps:delete|destroy|pg:reset|pg:backups:restore|pg:copy|addons:destroy|addons:remove',
    'fly|flyctl destroy',
    'fly|flyctl apps|app|volumes|volume|vol|postgres|pg|mpg delete|rm|remove',
    'vercel|vc rm|remove !env|alias|dns|certs',
    'vercel|vc env rm|remove <prod>',
    'netlify|ntl sites:delete',
    'railway delete|down !variable*',
    'render|koyeb|northflank|upsun|platform|cf delete|*:delete',
    'dokku *:destroy',
    'wrangler delete !key|kv:key|secret|object',
    'wrangler d1 time-travel restore',
    'firebase firestore:delete -r|--recursive|--all-collections',
    'firebase database:remove|firestore:databases:delete|functions:delete|hosting:disable|hosting:sites:delete',
    'supabase projects|branches delete',
    'neon|neonctl projects|project|branches|branch|databases|database|db delete|reset',
    'pscale database|db|branch delete',
    'turso db|group destroy',
    'atlas clusters|cluster|projects|deployments delete',
    'upstash|xata|ccloud|confluent|avn delete|terminate',
    'modal volume delete',
  ],
};

export const STORAGE: Family = {
  does: 'deletes stored files or backups in bulk',
  instead: 'Try a dry run, and show the user',
  sparesTests: true,
  rules: [
    'aws s3 rb',
    'aws s3 rm --recursive !*/tmp/*|*/cache/*',
    `aws s3 sync --delete ${NO_BUILD}`,
    'gsutil rb',
    'gsutil rm -r|-R|-a|-m',
    `gsutil rsync -d !-n ${NO_BUILD}`,
    'gcloud storage rm -r|-R|--recursive',
    `gcloud storage rsync --delete-unmatched-destination-objects ${NO_BUILD}`,
    'azcopy remove|rm --recursive',
    `azcopy sync --delete-destination ${NO_BUILD}`,
    'rclone purge|delete !-n|config',
    `rclone sync !-n|--backup-dir ${NO_BUILD}`,
    's3cmd|s5cmd|mc|mcli rb',
    's3cmd|mc|mcli|b2|supabase del|rm -r|--recursive',
    'b2 delete-bucket',
    'b2 bucket delete',
    'hdfs|hadoop -rm -r|-R',
    'restic forget !-n',
    'borg delete !-n',
  ],
};

export const REPOSITORIES: Family = {
  does: 'deletes or exposes what others rely on',
  instead: 'Leave this step to the user',
  rules: [
    'gh|glab|tea|hub repo|repos|project delete',
    'gh|glab repo edit|update --visibility=public|--public',
    'gh|glab|tea release|releases delete',
    'gh issue|secret delete',
    'gh|glab api -X=DELETE|--method=delete repos/*|/repos/*|projects/*|*/packages/* !repos/*/*/*|/repos/*/*/*|projects/*/*',
    'gh api -X=DELETE|--method=delete */releases/* !*/assets/*',
    'gh api private=false|visibility=public -X=PATCH|--method=patch',
    'npm|pnpm|yarn unpublish',
    'npm access public|status=public',
    'cargo|gem yank !--undo',
    'dotnet nuget delete',
    'nuget delete',
    'mix hex.publish --revert',
    'pod trunk delete',
    'vsce unpublish',
    'hf|huggingface-cli repo|repos delete',
    'crane|skopeo|oras delete',
  ],
};

export const MACHINES: Family = {
  does: "erases a machine's disk, backups or settings",
  instead: 'Leave this step to the user',
  rules: [
    'format-volume|clear-disk|remove-partition|initialize-disk',
    'format *:|/*',
    'crontab -r',
    'tmutil delete',
    'userdel|deluser -r|--remove|--remove-home',
    'vssadmin|wbadmin delete',
    'reg delete hk*',
    'rm -r hklm:*|hkcu:*',
  ],
};
