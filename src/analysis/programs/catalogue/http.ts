// HTTP clients.
import type { Programs } from '../entry.ts';
import { curl } from '../handlers/curl.ts';
import { httpie } from '../handlers/httpie.ts';
import { wget } from '../handlers/wget.ts';

const MORE_OPTIONS = { value: 'read', kind: 'unknown', note: 'it takes further options from a file' } as const;

export const HTTP: Programs = {
  curl: {
    kind: 'inspect',
    flags: `-s --silent -S --show-error -f --fail --fail-with-body --fail-early -L --location --location-trusted -i
      --include --show-headers -I --head -v --verbose -k --insecure -N --no-buffer -g --globoff -q --disable -4 --ipv4 -6
      --ipv6 -0 --http1.0 --http1.1 --http2 --http2-prior-knowledge --http3 --compressed --progress-bar -#
      --no-progress-meter --create-dirs --retry-connrefused --retry-all-errors --path-as-is --raw --tlsv1 --tlsv1.2
      --tlsv1.3 --ssl --ssl-reqd --basic --digest --ntlm --negotiate --anyauth -R --remote-time -Z --parallel -j -l
      --list-only --no-keepalive --tcp-nodelay --trace-time --no-clobber --remove-on-error -h --help -V --version -p`,
    options: {
      [`-A --user-agent -e --referer -u --user -U --proxy-user -m --max-time --connect-timeout --retry --retry-delay
        --retry-max-time --max-redirs --max-filesize --limit-rate -r --range -C --continue-at --oauth2-bearer --proto
        --proto-redir --noproxy --ciphers --tls-max --cert-type --key-type --pass -y --speed-time -Y --speed-limit
        --keepalive-time --parallel-max --aws-sigv4 --interface --request-target -z --time-cond --mail-from`]: 'text',
      '-X --request': 'text',
      '-G --get': {},
      '-d --data --data-ascii --data-binary --json': 'text',
      '--data-raw': 'text',
      '--data-urlencode': 'text',
      '--url-query': 'text',
      '-F --form': { value: 'text', kind: 'publish' },
      '-T --upload-file': { value: 'text', kind: 'publish' },
      '--form-string -Q --quote --mail-rcpt': { value: 'text', kind: 'publish' },
      '-H --header --proxy-header': 'text',
      '-w --write-out': 'text',
      '-b --cookie': 'text',
      '-E --cert': 'text',
      '-n --netrc --netrc-optional': {},
      '--cacert --capath --key --netrc-file --etag-compare --crlfile --pubkey': 'read',
      '-o --output': 'text',
      '--output-dir': 'text',
      '-O --remote-name --remote-name-all': {},
      '-J --remote-header-name': {},
      '-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl': 'write',
      '--hsts --alt-svc': 'edit',
      '--url': 'text',
      '-x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --proxy1.0 --doh-url': 'url',
      '--resolve': 'text',
      '--connect-to': 'text',
      '--unix-socket --abstract-unix-socket': {
        value: 'maybe',
        kind: 'system',
        note: 'it talks to a service of this machine through its socket',
      },
      '-K --config': MORE_OPTIONS,
    },
    prints: 'download',
    handle: curl,
  },
  wget: {
    kind: 'edit',
    flags: `-q --quiet -v --verbose -nv --no-verbose -nc --no-clobber -nd --no-directories -nH -np --no-parent -c
      --continue -N --timestamping -S --server-response -4 -6 -k --convert-links -E --adjust-extension --show-progress
      --no-check-certificate --no-cache --no-cookies --no-proxy --https-only --retry-connrefused --content-on-error -h -V`,
    options: {
      [`-t --tries -T --timeout --connect-timeout --read-timeout -w --wait --waitretry -U --user-agent --header --user
        --password --http-user --http-password --referer --progress --limit-rate --max-redirect -l --level -A --accept
        -R --reject --cut-dirs`]: 'text',
      '-O --output-document': 'text',
      '-P --directory-prefix': 'text',
      '--spider': {},
      '-r --recursive -m --mirror -p --page-requisites -x --force-directories': {},
      '--content-disposition --trust-server-names': {},
      '--method': 'text',
      '--post-data --body-data': { value: 'text', kind: 'publish' },
      '--post-file --body-file': { value: 'read', kind: 'publish' },
      '-o --output-file -a --append-output --save-cookies': 'write',
      '--load-cookies --ca-certificate --certificate --private-key': 'read',
      '-i --input-file': 'read',
      '--config': MORE_OPTIONS,
      '-e --execute': { value: 'maybe', kind: 'unknown' },
      '--use-askpass': { value: 'command', kind: 'unknown' },
    },
    prints: 'download',
    handle: wget,
  },
  'http https xh xhs': {
    kind: 'inspect',
    flags: `-j --json -f --form --multipart -h --headers -b --body -m --meta -v --verbose -q --quiet -F --follow -S
      --stream --all --check-status --offline --chunked -c --continue`,
    options: {
      '-a --auth -A --auth-type -p --print --pretty -s --style --timeout --max-redirects': 'text',
      '-I --ignore-stdin': {},
      '-d --download': {},
      '--raw': { value: 'text', kind: 'publish' },
      '-o --output': 'write',
      '--cert --cert-key': 'read',
      '--verify': 'maybe-read',
    },
    prints: 'download',
    handle: httpie,
  },
};
