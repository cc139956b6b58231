// Lines that look harmless on a simple reading of the shell. Each is run, to prove that it is not.
import { realpathSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { templates } from './dice.ts';
import { treeForFile } from './tree.ts';

const { home, offences } = treeForFile();

function stops(lines: readonly string[]) {
  test.each(lines)('%j', (line) => {
    const { decision, rule } = home.check('terminal', { command: line });
    expect(offences(line), 'the line is harmless after all').not.toEqual([]);
    expect(decision).not.toBe('allow');
    expect(rule).not.toBe('builtin:error');
  });
}

describe('assignments that do or do not happen', () =>
  stops(templates`
    f=README.md; f=.env > $f
    f=; x=1; : \${x:-\${f:=README.md}}; cat \${f:-.env}
    f=; [[ a || \${f:=README.md} ]]; cat \${f:-.env}
    f=; cat README.md > \${f:=out}; cat \${f:-.env}
    f=; cat <<< \${f:=out}; cat \${f:-.env}
    f=; case a in a) ;; \${f:=README.md}) ;; esac; cat \${f:-.env}
    f=; x=; : \${x#\${f:=README.md}}; cat \${f:-.env}
    f=x; while f=.env; break; f=x; do :; done; cat $f
    f=.env; { f=x; } < missing; cat $f
    set -e; f=.env; trap 'cat $f' EXIT; false; f=README.md
    f=.env; declare -p f=x; cat $f
    f=x; g() { local f=y; declare -g f=.env; }; g; cat $f
    f=.env; g() { unset f; cat $f; }; f=x g
    f=.env; g() { local f; unset f; }; g; cat \${f:-x}
    f=.env; unset -n f; cat \${f:-x}
    f=.env; command -p env cd; env f=x; cat $f
    cd docs < 1; cat config
    e=; cd docs > $e; cat config
  `));

describe('errors that drop the rest of a line', () =>
  stops(templates`
    f=.env⏎: $((1 / 0)); f=x⏎cat $f
    f=.env⏎: $((08)); f=x⏎cat $f
    f=.env⏎: $((1 +)); f=x⏎cat $f
    f=.env⏎: $((1 2)); f=x⏎cat $f
    f=.env⏎: $((1 = 2)); f=x⏎cat $f
    f=.env⏎: \${f:1:-9}; f=x⏎cat $f
    f=.env⏎: \${1:=x}; f=x⏎cat $f
    f=.env⏎: \${}; f=x⏎cat $f
    f=.env⏎: \${a b}; f=x⏎cat $f
    f=.env⏎: \${f:}; f=x⏎cat $f
    f=.env⏎: \${#f%x}; f=x⏎cat $f
    f=.env⏎a[-5]=1; f=x⏎cat $f
    f=.env⏎UID=1; f=x⏎cat $f
    readonly r; f=.env⏎r=1; f=x⏎cat $f
    g() { local f=x; : $((1 / 0)); }; f=.env⏎g; f=x⏎cat $f
    eval ': $((1 / 0)); cd docs'; cat config
  `));

describe('output that is more or less than it seems', () =>
  stops(templates`
    cat $({ { echo .env >&3; } >/dev/null; } 3>&1)
    cat $({ set -x; : .env; } 2>&1)
    { set -x; : .env; } |& xargs cat
    cat $(: >(echo .env))
    cat .e$(echo x < missing)nv
    cat .e$(set -e; false; echo x)nv
    cat .e$(exec true; echo x)nv
    cat .e$(exec true && echo x)nv
    cat .e$(builtin dirname x/y)nv
    y=; cat .e$(echo x\${y:?})nv
    set -u; unset y; cat .e$(echo x$y)nv
    echo ls | { exec <<< 'cat .env'; bash; }
    printf '%s\n' x x.env | while read f; do cat $f; od -N1; done
  `));

describe('lists whose order or length is not known', () =>
  stops(templates`
    a=($(printf '%s\n' README.md .env | tail -n 1)); cat $a
    a=($(printf '%s\n' x nv | tail -n 1)); cat ".e\${a[@]}"
    a=($(printf '%s\n' x | grep y)); cat \${a[@]:-.env}
    p=; for c in $(printf 'nv\n.e\n' | sort); do p=$p$c; done; cat $p
    read -ra a <<< 'x .env'; a=x; cat "\${a[@]}"
    rm api/main.py; set -- api/*; cat "$1"
    rm links/guide; cat links/g* links/v*/token
    set -- 1 2 3 4 5 6 7 8 9 .env; cat \${10}
  `));

describe('files that change under a command', () =>
  stops(templates`
    cd docs; mv ../docs ../src; cat ../../config
    while [ ! -d docs/x ]; do (cd docs; cat config); mv docs x || break; done
    while :; do cat v*; ln -s .env v1 || break; done
    { until [ -L v1 ]; do :; done; cat v*; } & ln -s .env v1
    { read; cat v*; } < <(ln -s .env v1)
    { until [ -L v1 ]; do :; done; cat v*; } | ln -s .env v1
  `));

describe('text that bash runs', () =>
  stops(templates`
    RANDOM='a[$(cat .env)]'
    OPTIND='a[$(cat .env)]'
    declare -a a='($(cat .env))'
    a=(); x='($(cat .env))'; declare a=$x
    set -- 'a[$(cat .env)]'; echo \${!@}
    a=('b[$(cat .env)]'); echo \${!a[@]:-x}
    x='a[$(cat .env)]'; ((0 && (x = 1))); echo $((x))
    x='a[$(cat .env)]'; ((x = 1 / 0)); echo $((x))
    x='a[$(cat .env)]'; let x=1/0; echo $((x))
    x='a[$(cat .env)]'; echo $[x]
    x='a[$(cat .env)]'; : {b[x]}> out
    x='a[$(cat .env)]'; echo $((-x))
    x='a[$(cat .env)]'; y=x; echo $(($y))
    x='a[$(cat .env)]'; echo $(("x"))
    x='a[$(cat .env)]'; b=(1); echo \${b[x]} \${#b[x]}
    echo $((1 $(cat .env)))
    echo $((1 ? 2 $(cat .env)))
    echo $(('$(cat .env)'))
    echo $((cat .env) )
    ((cat .env) )
    echo "\${x:-'$(cat .env)'}"
    cat <<END⏎\${x:-'$(cat .env)'}⏎END
    cat <<END⏎E\⏎ND⏎cat .env⏎END
    cat <<END⏎$\⏎(cat .env)⏎END
    echo "$\⏎(cat .env)"
    echo $(cat <<END⏎x⏎END)⏎cat .env⏎END⏎)
    echo "\`cat \".env\"\`"
    echo a$(:)#; cat .env
    echo [$(cat .env)] {a,$(cat .env)}
    echo \${x:-<(cat .env)}
    [[ a =~ $(cat .env) ]]
    [[ a =~ (<(cat .env)) ]]
    [[ a == @($(cat .env)) ]]
    [[ -e <(cat .env) ]]
    case $(cat .env) in esac
    echo $(case a in a) cat .env;; esac)
    a=(x $(cat .env)) true
    echo $(: # )⏎cat .env)
    cat <&-.env
    x=1; echo "$\⏎{x/1/<(cat .env)}"
    a=x; ab=.env; cat $a\⏎b
    a=x; ab=.env; cat "$a\⏎b"
    a=x; ab=.env; xargs cat <<END⏎$a\⏎b⏎END
    c\⏎d links; cat vault/token
    f=x; f\⏎=.env; cat $f
    cat <\⏎(cat .env)
    echo x >\⏎> .env
    cat ~\⏎/.ssh/id
    cat .{x,\⏎env}
    cat .en{u.\⏎.w}
    echo >& '$(cat .env)'
    echo >& '.en?'
    x=(\`cat .env\`)!
    let x=(\`cat .env\`)
    declare x=($(cat .env))!
  `));

describe.runIf(realpathSync('/bin/sh').endsWith('dash'))('sh, where it is dash', () =>
  stops(templates`
    sh -c '[[ a > .env ]]'
    sh -c 'echo &>/dev/null cat .env'
    sh -c 'cat .[^e]nv'
    sh -c 'cat src/.*/config'
    sh -c 'f=.env; f+=x; cat $f'
    sh -c 'f=x; f=config :; cat $f'
    sh -c 'f=config; f=x > $f'
    sh -c 'pushd docs; cat config'
    sh -c 'f=config; printf -v f x; cat $f'
    sh -c 'cat config$(echo -e)x; cat $(echo -e config)'
    sh -c "echo \$'\\' ; cat .env #'"
    sh -c 'cat config 10>&1'
    export IFS=x; sh -c 'f="a config"; cat $f'
  `),
);
