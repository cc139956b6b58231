// The large clouds, and their storage.
import type { ProgramEntry, Programs } from '../entry.ts';
import { awsCredentials, bucketCopy, namedFiles } from '../handlers/cloud.ts';
import { DELETES_ELSEWHERE, SHOWS_SECRETS } from './effects.ts';

const LOOKS: ProgramEntry = {
  kind: 'inspect',
  flags: '*',
  options: { '--with-decryption --include-value --include-values --debug --log-http': SHOWS_SECRETS },
  handle: namedFiles,
};
const CHANGES: ProgramEntry = { kind: 'publish', flags: '*', handle: namedFiles };
const DELETES: ProgramEntry = { ...CHANGES, ...DELETES_ELSEWHERE };
const SECRETS: ProgramEntry = { ...SHOWS_SECRETS, flags: '*' };
const SETTINGS: ProgramEntry = { kind: 'system', flags: '*', operands: 'maybe-read' };

const COPIES: ProgramEntry = {
  flags: '-r -R --recursive -n -q --quiet -v -P --progress --no-progress --only-show-errors --size-only --checksum',
  options: {
    '--exclude --include -x --acl --content-type --cache-control --storage-class --sse --transfers': 'text',
    '--delete -d --delete-unmatched-destination-objects': {},
    '--dryrun --dry-run': { dry_run: true },
  },
  handle: bucketCopy,
};

const VERBS: ProgramEntry['subcommands'] = {
  'list ls describe show status info version whoami read tail get-value get-iam-policy list-locations': LOOKS,
  'delete destroy remove rm purge reset delete-* remove-*': DELETES,
  'access token keys credential credentials appsettings print-* *-token *-credentials *connection-string': SECRETS,
  'secret generate-sas config-helper': SECRETS,
  'login logout init activate-* configure-*': SETTINGS,
  'ssh scp': { ...CHANGES, exact: true },
  'cp mv rsync': COPIES,
  [`create update deploy submit set unset add start stop restart resize patch import export enable disable cancel
        execute invoke call publish restore rollback promote scale suspend resume upload put apply`]: CHANGES,
};

/** Up to this many groups, then a verb: `gcloud compute instances list`. Without a listed verb, it is a change. */
function groups(depth: number): ProgramEntry {
  return { ...CHANGES, subcommands: { ...VERBS, '*': depth > 1 ? groups(depth - 1) : CHANGES } };
}

export const CLOUD: Programs = {
  aws: {
    kind: 'inspect',
    flags: '--no-cli-pager --no-paginate --no-sign-request --no-verify-ssl',
    options: {
      '--profile --region --output --query --color --cli-read-timeout': 'text',
      '--endpoint-url': 'url',
      '--ca-bundle --body --template-file': 'read',
    },
    subcommands: {
      help: 'inspect',
      configure: {
        ...SETTINGS,
        subcommands: { 'list list-profiles': 'inspect', '*': { ...SETTINGS, handle: awsCredentials } },
      },
      s3: { subcommands: { ls: LOOKS, 'cp mv sync': COPIES, 'rm rb': DELETES, presign: SECRETS, '*': CHANGES } },
      '*': {
        kind: 'inspect',
        subcommands: {
          'get-*secret* batch-get-secret* get-*token* get-*password* get-*credentials* get-login assume-* decrypt':
            SECRETS,
          // These save their answer in a file that is named last.
          'get-object get-object-torrent get-export get-sdk get-job-output get-media get-configuration': {
            kind: 'edit',
            flags: '*',
            operands: 'text... write',
          },
          'describe-* list-* get-* head-* batch-get-* lookup-* filter-* validate-* scan query tail wait help': LOOKS,
          'delete-* terminate-* remove-* deregister-* purge-* batch-delete-* schedule-key-deletion': DELETES,
          'login logout update-kubeconfig': SETTINGS,
          '*': CHANGES,
        },
      },
    },
  },
  'gcloud az doctl': {
    kind: 'inspect',
    flags: '-q --quiet',
    options: {
      '--project --account --configuration --region --zone --format --filter --subscription -o --output --query':
        'text',
      '--source --key-file --data-file --file': 'read-tree',
      '--flags-file': { value: 'read', kind: 'unknown' },
    },
    subcommands: { 'version info': LOOKS, 'login logout init': SETTINGS, '*': groups(6) },
  },
  gsutil: {
    kind: 'inspect',
    globals: { '-m -q': {}, '-h -u': 'text' },
    subcommands: { 'ls du cat stat version': LOOKS, 'cp mv rsync': COPIES, 'rm rb': DELETES, '*': CHANGES },
  },
  rclone: {
    kind: 'inspect',
    flags: '-v -q -P',
    subcommands: {
      'ls lsd lsl lsf lsjson size about version listremotes': { kind: 'inspect', flags: '-R', operands: 'maybe-read' },
      'copy copyto move moveto sync': COPIES,
      'delete deletefile purge rmdir rmdirs cleanup': { ...DELETES, operands: 'maybe' },
      config: SECRETS,
      '*': CHANGES,
    },
  },
};
