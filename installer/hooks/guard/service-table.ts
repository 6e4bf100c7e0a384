// The commands that destroy a database, a volume or something hosted. To add one, add a row.

/**
 * `programs` is a space-separated list, or `*` for any program. `words` has one regular expression for each argument
 * that must be present, also space-separated: operands in that order, and options anywhere. An expression that starts
 * with `!` must match no argument. `lost` completes "this would destroy".
 */
type Row = [programs: string, words: string, lost: string];

const DATABASE = 'everything in the database';

export const DATABASES: Row[] = [
  ['prisma', 'migrate reset', DATABASE],
  ['prisma', 'db push --force-reset|--accept-data-loss', DATABASE],
  ['prisma', 'migrate diff --shadow-database-url(=.*)?', 'everything in the shadow database'],
  ['drizzle-kit', 'push(:\\w+)? --force', 'the tables and columns that the schema lacks'],
  ['supabase', 'db reset', DATABASE],
  ['rails rake', 'db:(drop|reset|purge|truncate_all|migrate:reset|schema:load|seed:replant)(:\\w+)?', DATABASE],
  ['php sail artisan', 'migrate:(fresh|refresh|reset)|db:wipe', DATABASE],
  ['php symfony console', 'doctrine:(database|schema):drop|d:[ds]:d', DATABASE],
  ['php symfony console', 'doctrine:fixtures:load|d:f:l !--append', DATABASE],
  ['python', '(.*/)?manage\\.py|django flush|reset_db|reset_schema', DATABASE],
  ['manage.py django-admin', 'flush|reset_db|reset_schema', DATABASE],
  ['python manage.py django-admin', 'migrate zero', "an app's tables"],
  ['alembic flask python', 'downgrade base', DATABASE],
  ['mix', 'ecto\\.(drop|reset)', DATABASE],
  ['sequelize sequelize-cli', 'db:drop|db:migrate:undo:all', DATABASE],
  ['typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm', 'schema:(drop|fresh)|migration:fresh', DATABASE],
  ['knex', 'migrate:rollback --all', DATABASE],
  ['node', 'ace migration:(fresh|refresh|reset)|db:(wipe|truncate)', DATABASE],
  ['dotnet dotnet-ef', 'database drop|0', DATABASE],
  ['diesel sqlx cargo', 'database|db drop|reset', DATABASE],
  ['flyway', 'clean', DATABASE],
  ['mvn mvnw gradle gradlew', 'flyway:clean|flywayClean|liquibase:dropAll', DATABASE],
  ['liquibase', 'drop-all|dropAll', DATABASE],
  ['dbmate migrate goose', 'drop|reset', DATABASE],
  ['atlas', 'schema clean', DATABASE],
  ['wp', 'db reset|drop|clean', DATABASE],
  ['drush', 'sql[:-]drop', DATABASE],
  ['dropdb pg_dropcluster', '', 'a database'],
  ['mysqladmin mariadb-admin', 'drop', 'a database'],
  ['pg_restore', '--clean|-c', 'the tables that the dump replaces'],
  ['mongorestore', '--drop', 'the collections that the dump replaces'],
  ['redis-cli valkey-cli', 'flush(all|db)', 'every key in the database'],
  ['curl', '(-X)?DELETE .*:9200/[^/]+/?', 'a search index'],
  // A project's own script or program is not read, but these names leave no doubt.
  ['*', '--force|--yes (init|reset|drop|wipe|recreate)[:_-]?(db|database)|db[:_-](init|reset|drop|wipe)', DATABASE],
  [
    'db:reset db:drop db:wipe db:nuke db:fresh db-reset reset-db reset:db prisma:reset migrate:reset migrate:fresh',
    '',
    DATABASE,
  ],
  ['db:push', '--force(-reset)?|--accept-data-loss', 'the tables and columns that the schema lacks'],
  ['make just task', '(db|database)[:_-](reset|drop|wipe|nuke)|(reset|drop)[_-]?(db|database)', DATABASE],
];

export const VOLUMES: Row[] = [
  [
    'docker podman nerdctl docker-compose podman-compose sail',
    'down -[a-z]*v[a-z]*|--volumes?(=true)?',
    "the Compose project's volumes",
  ],
  ['docker podman nerdctl', 'volume rm|remove', 'a volume'],
  ['docker podman nerdctl', 'volume prune', 'every volume that no container uses'],
  ['docker podman nerdctl', 'system prune --volumes', 'every volume that no container uses'],
  ['podman', 'system reset', 'every volume'],
  ['supabase', 'stop --no-backup', "the local database's volume"],
  ['kubectl oc', 'delete (pvc?|persistentvolume(claim)?s?)([/,].*)?|.*,pvc?(,.*)?', 'a persistent volume'],
  ['colima limactl multipass', 'delete', "a virtual machine's disk"],
  ['vagrant', 'destroy', "a virtual machine's disk"],
  ['zfs zpool', 'destroy !-n', 'a file system'],
  ['lvremove vgremove', '', 'a logical volume'],
];

const MANAGED = 'all the managed infrastructure';
const HOSTED = 'a hosted resource and its data';
const BUCKET = 'the objects in a bucket';
const DATA_SERVICES = 'rds|dynamodb|redshift|docdb|neptune|elasticache|efs|backup|cloudformation|eks|s3api|route53';

export const HOSTED_RESOURCES: Row[] = [
  ['terraform tofu terragrunt', 'destroy', MANAGED],
  ['terraform tofu terragrunt', 'apply --?destroy', MANAGED],
  ['pulumi', 'destroy|down !--preview-only', MANAGED],
  ['cdk aws-cdk cdktf eksctl sam amplify azd', 'destroy|delete|down', MANAGED],
  ['serverless sls sst', 'remove', MANAGED],
  ['kubectl oc', 'delete (ns|namespaces?|statefulsets?|sts|crds?)(/.*)?', 'a part of the cluster and its data'],
  ['kubectl oc', 'delete --all|--all-namespaces !pods?|po|jobs?', 'every such resource in the cluster'],
  ['helm', 'uninstall|delete', 'a release and its resources'],
  ['aws', 's3 rm --recursive', BUCKET],
  ['aws', 's3 rb --force', BUCKET],
  [
    'aws',
    `${DATA_SERVICES} delete-(db-(instance|cluster|snapshot)|table|(cache-)?cluster|file-system|stack|bucket|objects|hosted-zone|.*snapshot|.*vault)`,
    HOSTED,
  ],
  ['aws', 'ec2 terminate-instances|delete-(volume|snapshot)', HOSTED],
  ['aws', 'kms|secretsmanager|cognito-idp|ecr schedule-key-deletion|delete-(secret|user-pool|repository)', HOSTED],
  ['gsutil gcloud s3cmd mc', 'rm|del -[a-z]*r[a-z]*|--recursive', BUCKET],
  ['rclone', 'purge|delete', BUCKET],
  ['gcloud', 'projects|instances|databases|clusters|disks|buckets|secrets delete', HOSTED],
  ['bq', 'rm', HOSTED],
  ['az', 'group|vm|aks|sql|postgres|mysql|cosmosdb|storage|keyvault|disk|webapp delete(-batch)?', HOSTED],
  ['doctl hcloud linode-cli', 'droplet|databases?|cluster|volumes?|server|linodes|apps delete|rm', HOSTED],
  ['gh glab', 'repo delete', 'a hosted repository, with its issues'],
  ['gh', 'api (-X|--method=)?DELETE /?repos/[^/]+/[^/]+/?', 'a hosted repository, with its issues'],
  ['gh', 'release delete', 'a release and its files'],
  [
    'curl',
    '(-X)?DELETE https://[^/]*api.*/(volumes|databases|projects|droplets|clusters|instances|repos/[^/]+)/[^/]+',
    HOSTED,
  ],
  ['curl', '.*mutation.*(volume|project|database|environment|service)Delete.*', HOSTED],
  ['heroku', 'pg:reset|(apps:|addons:)?destroy', HOSTED],
  ['fly flyctl', 'destroy', HOSTED],
  ['fly flyctl', 'apps|volumes?|vol delete|rm', HOSTED],
  ['railway', 'delete', HOSTED],
  ['vercel', 'remove|rm !env|alias|dns|certs', HOSTED],
  ['netlify firebase', '(sites|firestore|firestore:databases):delete|database:remove', HOSTED],
  ['wrangler', 'd1|r2|kv(:namespace)? delete !object|key', HOSTED],
  ['supabase neon neonctl turso pscale atlas', 'projects?|branch(es)?|databases?|db|clusters? delete|destroy', HOSTED],
  ['npm', 'unpublish', 'a published package'],
];
