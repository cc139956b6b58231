// Programs that hash, sign and encrypt files.
import type { Programs } from '../entry.ts';
import { gpg } from '../handlers/files/gpg.ts';

export const CRYPTO: Programs = {
  openssl: {
    kind: 'inspect',
    clusters: false,
    flags: `-hex -base64 -binary -a -A -d -e -r -text -noout -nodes -noenc -new -x509 -req -pubout -pubin -check -modulus
      -dates -enddate -startdate -subject -issuer -serial -fingerprint -hash -salt -nosalt -pbkdf2 -export -genkey -batch
      -md5 -sha1 -sha256 -sha384 -sha512 -aes128 -aes256 -aes-128-cbc -aes-256-cbc -des3 -nocrypt -topk8 -v`,
    options: {
      '-in -key -inkey -signkey -CA -CAkey -CAfile -cert -certfile -untrusted -extfile -kfile -signature': 'read',
      '-out -keyout -CAserial -writerand': { value: 'write', kind: 'edit' },
      '-days -subj -addext -ext -extensions -inform -outform -algorithm -pkeyopt -name -iter -md -k -K -iv': 'text',
      '-hmac -checkend -set_serial -servername': 'text',
      // These can name a file, as in `file:PATH` and `rsa:PATH`.
      '-pass -passin -passout -newkey': 'maybe-read',
      '-config': { value: 'read', kind: 'unknown', note: 'its configuration can load code' },
    },
    subcommands: {
      'version rand prime passwd ciphers genrsa': { kind: 'inspect', operands: 'text' },
      'dgst md5 sha1 sha256 sha384 sha512': { kind: 'inspect', options: { '-sign -verify': 'read' }, operands: 'read' },
      'enc base64 aes-* x509 req rsa ec ecparam pkey genpkey pkeyutl pkcs8 pkcs12 crl asn1parse dhparam verify': {
        kind: 'inspect',
        flags: '-sign -verify -encrypt -decrypt',
        operands: 'read',
      },
      // It sends its input to the server.
      s_client: {
        kind: 'publish',
        flags: '-showcerts -quiet -brief',
        options: { '-connect': 'host' },
        operands: 'host',
      },
    },
  },
  'gpg gpg2': {
    kind: 'inspect',
    flags: '--batch --yes -q --quiet -v --verbose --no-tty --with-colons --with-fingerprint --show-keys --verify',
    options: {
      '-a --armor': {},
      '-o --output': { value: 'write', kind: 'edit' },
      '-r --recipient -u --local-user --default-key --keyid-format --passphrase --pinentry-mode --cipher-algo': 'text',
      '--passphrase-file --keyring': 'read',
      '-k --list-keys -K --list-secret-keys --fingerprint --export': { operands: 'text' },
      '-d --decrypt': {},
      '-e --encrypt -c --symmetric -s --sign -b --detach-sign --clearsign --clear-sign --dearmor': { kind: 'edit' },
      '--import --gen-key --generate-key --full-generate-key': { kind: 'system' },
      '--export-secret-keys --export-secret-subkeys': {
        kind: 'system',
        operands: 'text',
        note: 'it prints private keys',
      },
      '--delete-keys --delete-key --delete-secret-keys': { kind: 'destroy', operands: 'text' },
    },
    operands: 'read',
    handle: gpg,
  },
};
