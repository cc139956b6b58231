// Docker and its kin. Whoever may drive the daemon owns the machine, so all but looking is `system`.
import type { Options, ProgramEntry, Programs } from '../entry.ts';
import { buildImage, containerCopy, inContainer } from '../handlers/containers.ts';
import { DELETES_HERE, ONLY_LOOKS, SHOWS_SECRETS } from './effects.ts';

const CHANGES: ProgramEntry = { kind: 'system', flags: '*' };
const REMOVES: ProgramEntry = { ...DELETES_HERE, flags: '*', operands: 'text' };

const IN_CONTAINER: ProgramEntry = {
  kind: 'system',
  flags: `-d --detach -i --interactive -t --tty -T --no-TTY --rm --init --privileged --read-only -P --publish-all -q
    --quiet --no-deps --build --service-ports --remove-orphans`,
  options: {
    [`-e --env -p --publish --name -w --workdir -u --user --network --net --platform --entrypoint --restart -m --memory
      --cpus --gpus -l --label -h --hostname --add-host --cap-add --cap-drop --shm-size --pull --tmpfs --ulimit --dns
      --security-opt --pid --ipc --userns --link --expose --log-driver --log-opt --health-cmd --health-interval
      --runtime --volumes-from --group-add --stop-timeout --index`]: 'text',
    '-v --volume': 'text',
    '--mount': 'text',
    '--device': 'maybe',
    '--env-file --label-file': 'read',
    '--cidfile': 'write',
  },
  options_first: true,
  handle: inContainer,
};

const BUILD: ProgramEntry = {
  kind: 'system',
  flags: '--no-cache --pull -q --quiet --rm --force-rm --load',
  options: {
    '-t --tag --build-arg --target --platform --progress --network --label --add-host --builder': 'text',
    '-f --file': 'read',
    '--secret --ssh --build-context --cache-from': 'text',
    '-o --output --cache-to': 'maybe',
    '--iidfile --metadata-file': 'write',
    '--push': { kind: ['system', 'publish'] },
  },
  handle: buildImage,
};

const COMPOSE_FILES: Options = {
  '-f --file': 'read',
  '--env-file': 'read',
  '--project-directory': 'maybe-read',
  '-p --project-name --profile --ansi --progress': 'text',
};

const COMPOSE: ProgramEntry = {
  kind: 'inspect',
  globals: COMPOSE_FILES,
  subcommands: {
    'ps ls logs top images port version events stats': ONLY_LOOKS,
    'config convert': { ...SHOWS_SECRETS, flags: '*', options: { '-o --output': 'write' } },
    'run exec': IN_CONTAINER,
    cp: { ...CHANGES, handle: containerCopy },
    down: { ...CHANGES, options: { '-v --volumes': DELETES_HERE, '--rmi': { ...DELETES_HERE, value: 'text' } } },
    rm: REMOVES,
    pull: { kind: 'install', flags: '*' },
    'push publish': { kind: 'publish', flags: '*' },
    '*': CHANGES,
  },
};

const VERBS: NonNullable<ProgramEntry['subcommands']> = {
  'ps ls list inspect images logs top stats port diff history version info search events df show wait': ONLY_LOOKS,
  'run create exec': IN_CONTAINER,
  build: BUILD,
  cp: { ...CHANGES, handle: containerCopy },
  pull: { kind: 'install', flags: '*', operands: 'text' },
  push: { kind: 'publish', flags: '*', operands: 'text' },
  'save export': { kind: 'system', options: { '-o --output': 'write' }, operands: 'text' },
  'load import': { ...CHANGES, options: { '-i --input': 'read' } },
  'rm rmi remove prune reset': REMOVES,
};

export const CONTAINERS: Programs = {
  'docker podman nerdctl': {
    kind: 'inspect',
    globals: {
      '-v -D --debug --tls --tlsverify': {},
      '-c --context -l --log-level': 'text',
      '-H --host': { value: 'maybe', kind: 'unknown', note: 'it talks to another daemon' },
      '--config': { value: 'read', kind: 'unknown' },
      '--tlscacert --tlscert --tlskey': 'read',
    },
    subcommands: {
      ...VERBS,
      compose: COMPOSE,
      'container image buildx builder': { kind: 'inspect', subcommands: { ...VERBS, '*': CHANGES } },
      'volume network system context manifest service stack node secret config plugin pod machine': {
        kind: 'inspect',
        subcommands: {
          'ls list inspect df info show ps logs': ONLY_LOOKS,
          'rm remove prune reset': REMOVES,
          '*': CHANGES,
        },
      },
      '*': CHANGES,
    },
  },
  'docker-compose podman-compose': COMPOSE,
  'minikube kind k3d colima vagrant limactl multipass': {
    kind: 'inspect',
    subcommands: { 'status list ls get version ip': 'inspect', 'delete destroy': REMOVES, '*': CHANGES },
  },
};
