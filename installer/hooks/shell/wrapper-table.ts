import type { Remote } from './scope.ts';

/** How a program takes the command that it runs. Each list of options is written as in `'-u --user'`. */
export interface Wrapper {
  valued?: string;
  /** Operands of its own that come before the command, such as a duration. */
  skips?: number;
  /** Options that name the folder to run in. */
  folder?: string;
  /** Options whose value is a shell script. */
  script?: string;
  /** Options with which it only looks the command up. */
  inert?: string;
  /** Options with which it starts a shell when given no command. */
  shell?: string;
  /** It joins the words and hands them to a shell. */
  joins?: true;
  /** Its command is what follows the first of these words. */
  after?: string;
  /** Subcommands of its own that have the name of a program. */
  own?: string;
  /** It runs the command in a container or on another host. */
  remote?: Remote;
}

const CONTAINER_OPTIONS =
  '-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --entrypoint --platform --mount -f --file --project-name --profile --index';
const PACKAGE_OPTIONS = '-p --package -F --filter -w --workspace';
const PACKAGE_MANAGER = { valued: '--package -F --filter', folder: '-C --dir --cwd --prefix' };
const OWN_SUBCOMMANDS = 'rm install ln unlink patch env';

/** Each row names programs, separated by commas. Subcommands may follow a name. */
export const WRAPPERS: [names: string, wrapper: Wrapper][] = [
  ['builtin,nohup,setsid,unbuffer,busybox,noglob,nocorrect,chronic,eatmydata,proxychains,proxychains4,torsocks', {}],
  ['cross-env,corepack,fakeroot,arch,dbus-run-session,xcrun,shx', {}],
  [
    'sudo',
    {
      valued: '-u --user -g --group -h --host -p --prompt -C --close-from -R --chroot -r --role -t --type -T -U',
      folder: '-D --chdir',
      inert: '-l --list',
      shell: '-s --shell -i --login',
    },
  ],
  ['doas', { valued: '-u -C', shell: '-s' }],
  ['pkexec', { valued: '--user' }],
  ['env', { valued: '-u --unset -P', folder: '-C --chdir', script: '-S --split-string' }],
  ['command', { inert: '-v -V' }],
  ['exec', { valued: '-a' }],
  ['time', { valued: '-f --format -o --output' }],
  ['timeout', { valued: '-s --signal -k --kill-after', skips: 1 }],
  ['nice', { valued: '-n --adjustment' }],
  ['ionice', { valued: '-c --class -n --classdata' }],
  ['stdbuf', { valued: '-i -o -e' }],
  ['caffeinate', { valued: '-t -w' }],
  ['taskset', { skips: 1 }],
  ['strace', { valued: '-o -e -s' }],
  ['flock', { valued: '-w --timeout -E', skips: 1 }],
  ['watch', { valued: '-n --interval', joins: true }],
  ['chrt', { skips: 1 }],
  ['gosu,su-exec,setuidgid,envdir,direnv exec,rustup run', { skips: 1 }],
  ['runuser', { valued: '-u --user -g', script: '-c --command' }],
  ['script', { script: '-c --command', skips: 1 }],
  ['xvfb-run', { valued: '-s --server-args -n' }],
  ['systemd-run', { valued: '-u --unit -p --property -E --setenv' }],
  ['cross-env-shell', { joins: true }],

  ['npx,pnpx,bunx,bun x,npm exec,npm x', { valued: PACKAGE_OPTIONS, folder: '--prefix', script: '-c --call' }],
  ['pnpm exec,pnpm dlx,yarn exec,yarn dlx', PACKAGE_MANAGER],
  ['yarn workspace', { skips: 1, own: OWN_SUBCOMMANDS }],
  ['npm run,pnpm run,pnpm,yarn run,yarn,bun run,bun', { ...PACKAGE_MANAGER, own: OWN_SUBCOMMANDS }],
  [
    'uv run,uv tool run,uvx,pipx run',
    {
      valued: '-p --python --with --from --spec --extra --group --package --project --env-file --with-requirements',
      folder: '--directory',
    },
  ],
  ['poetry run,pipenv run,pdm run,hatch run,rye run,pixi run', { valued: '-e --environment -p', folder: '-C' }],
  ['conda run,mamba run,micromamba run', { valued: '-n --name -p --prefix', folder: '--cwd' }],
  ['bundle exec,composer exec,spring,asdf exec,rbenv exec,pyenv exec,nodenv exec,devbox run,devenv shell', {}],
  ['volta run,fnm exec', { valued: '--node --npm --yarn --using' }],
  ['mise exec,mise x,rtx exec', { after: '--', folder: '-C --cd', script: '-c --command' }],
  ['nix develop,nix shell', { after: '-c --command', valued: '--extra-experimental-features --experimental-features' }],
  ['nix-shell', { after: '--', script: '--run --command' }],
  ['dotenv run,dotenv,dotenvx run,env-cmd', { valued: '-e -f --file --env-file -v -c' }],
  ['op run,doppler run,infisical run', { valued: '--env-file -p --project -c --config --env', script: '--command' }],
  ['aws-vault exec,chamber exec,flox activate,guix shell', { after: '--' }],
  ['sops exec-env', { skips: 1, joins: true }],
  ['railway run,foreman run', { valued: '-e --environment -s --service' }],

  [
    'docker exec,docker run,docker container exec,docker compose exec,docker compose run,podman exec,podman run,docker-compose exec,docker-compose run',
    { valued: CONTAINER_OPTIONS, skips: 1, remote: 'container' },
  ],
  ['kubectl exec,oc exec', { after: '--', remote: 'container' }],
  ['ssh', { valued: '-i -p -o -l -F -J -L -R -D', skips: 1, joins: true, remote: 'host' }],
  ['heroku run', { valued: '-a --app -r --remote', joins: true, remote: 'container' }],
];
