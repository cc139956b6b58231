// Kubernetes clients.
import type { ProgramEntry, Programs } from '../entry.ts';
import { helmValues, kubectlCopy, kubectlExec, kubectlGet, kubectlSources } from '../handlers/kubernetes.ts';
import { DELETES_ELSEWHERE, ONLY_LOOKS, SHOWS_SECRETS } from './effects.ts';

const CHANGES: ProgramEntry = { kind: 'publish', flags: '*', operands: 'text' };
const KUBECONFIG = { value: 'read', kind: 'unknown', note: 'a kubeconfig file can name a program to run' } as const;

export const KUBERNETES: Programs = {
  'kubectl oc': {
    kind: 'inspect',
    flags: '--client',
    options: {
      '-n --namespace --context --cluster --user --as --token --request-timeout -l --selector -c --container': 'text',
      '-A --all-namespaces': {},
      '-o --output --template': 'maybe-read',
      '-f --filename -k --kustomize': 'text',
      '-s --server': 'url',
      '--kubeconfig': KUBECONFIG,
      '--certificate-authority --client-certificate --client-key --patch-file --from-env-file': 'read',
      '--from-file': 'text',
      '--cache-dir --profile-output --output-directory --log-file': 'write',
    },
    subcommands: {
      get: { ...ONLY_LOOKS, handle: kubectlGet },
      'describe top explain version api-resources api-versions cluster-info events wait diff': {
        ...ONLY_LOOKS,
        handle: kubectlSources,
      },
      logs: { ...ONLY_LOOKS, options: { '-f --follow': {} } },
      config: {
        kind: 'inspect',
        subcommands: {
          'current-context get-*': ONLY_LOOKS,
          view: { kind: 'inspect', flags: '--minify', options: { '--raw --flatten': SHOWS_SECRETS } },
          '*': { kind: 'system', flags: '*' },
        },
      },
      'rollout auth': { kind: 'inspect', subcommands: { 'status history can-i whoami': ONLY_LOOKS, '*': CHANGES } },
      'exec run debug': { kind: 'publish', flags: '*', handle: kubectlExec },
      cp: { flags: '*', handle: kubectlCopy },
      'port-forward proxy': { kind: 'system', flags: '*' },
      'delete drain': { ...CHANGES, ...DELETES_ELSEWHERE, handle: kubectlSources },
      'apply create replace patch edit scale autoscale expose set label annotate taint cordon uncordon attach': {
        ...CHANGES,
        options: { '--prune --force': DELETES_ELSEWHERE },
        handle: kubectlSources,
      },
    },
  },
  helm: {
    kind: 'inspect',
    options: {
      '-n --namespace --kube-context --version --set --set-string --set-json --timeout -o --output': 'text',
      '-f --values --set-file': 'text',
      '--kubeconfig': KUBECONFIG,
      '--repo --kube-apiserver': 'url',
      '--post-renderer': 'command',
      '--output-dir -d --destination': 'write-tree',
    },
    subcommands: {
      'list ls status history search show inspect version env': ONLY_LOOKS,
      'template lint': { kind: 'inspect', flags: '*', handle: helmValues },
      get: { ...SHOWS_SECRETS, flags: '*' },
      'repo dependency dep plugin': {
        kind: 'inspect',
        subcommands: { 'list ls': ONLY_LOOKS, '*': { kind: 'install', flags: '*' } },
      },
      'pull fetch': { kind: 'install', flags: '*' },
      'install upgrade push rollback test': { kind: 'publish', flags: '*', handle: helmValues },
      'uninstall delete del un': { ...CHANGES, ...DELETES_ELSEWHERE },
    },
  },
};
