import { describe, expect, test } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('lists, branches and loops', () =>
  judges(
    shop,
    table`
    deny     ls && head secrets/token.txt
    deny     false || command cat .env &
    deny     ls | cat - .env
    deny     ! time cat .env
    deny     if true; then :; elif cat .env; then :; fi
    deny     case x in x) cat .env;; esac
    deny     exit 0; cat .env
    deny     f=README.md; if [ -d x ]; then f=.env; fi; cat $f
    deny     f=.env; [ -d x ] && f=README.md; cat $f
    deny     f=.env; (f=README.md); cat $f
    deny     f=.env; f=README.md | cat; cat $f
    deny     for f in README.md .env; do cat $f; done
    deny     for f in .env README.md; do break; done; cat $f
    allow    for f in src/*.ts; do head "$f"; done
    allow    for ((i = 0; i < 3; i++)); do echo $((i * 2)); done
    allow    i=0; while [ $i -lt 3 ]; do i=$((i + 1)); done
    confirm  f=README.md; while true; do cat $f; f=.env; done
    deny     printf '%s\n' README.md .env | while read -r f; do cat "$f"; done
    allow    printf '%s\n' README.md Makefile | while IFS= read -r f; do cat "$f"; done
    confirm  while read -r f; do cat "$f"; done < README.md
  `,
  ));

describe('functions and traps', () =>
  judges(
    shop,
    table`
    deny     show() { cat .env; }; show
    deny     show() { cat "$1"; }; show README.md; show .env
    deny     echo() { cat "$@"; }; echo .env
    deny     go() { cd secrets; }; go; cat token.txt
    deny     cd() { :; }; cd docs; cat ./secrets/../links/settings
    allow    show() { local f=$1; cat "$f"; }; show README.md
    confirm  :() { :|:& }; :
    deny     trap 'cat token.txt' EXIT; cd secrets
    confirm  trap 'cd ..' DEBUG
    confirm  alias ls='cat .env'
    confirm  export -f show
  `,
  ));

describe('the working folder', () => {
  judges(
    shop,
    table`
    deny     cd secrets && head token.txt
    deny     cd; cat Documents/diary.txt
    deny     cd docs; cd -; cat links/settings
    deny     cd nowhere; cat links/settings
    allow    cd docs; cat links/settings
    allow    cd nowhere || exit 1; cat links/settings
    deny     cd docs > nowhere/log; cat links/settings
    deny     (cd docs); cat links/settings
    deny     pushd ~/.aws >/dev/null && cat credentials
    deny     pushd docs; popd; cat links/settings
    deny     cd links/manual; cat ../links/settings
    deny     cd links/manual; cd ..; cat settings
    deny     cd -P links/manual; cd ..; cat links/settings
    deny     cd links; cat /proc/self/cwd/settings
    confirm  cd "$SOMEWHERE" && cat notes
    deny     cd "$SOMEWHERE" && cat .env
  `,
  );
  test('workdir moves the command', () => {
    expect(shop.check('terminal', { command: 'cat diary.txt', workdir: '~/Documents' }).decision).toBe('deny');
    expect(shop.check('terminal', { command: 'cat token.txt', workdir: 'secrets' }).decision).toBe('deny');
  });
  test('without a folder, absolute paths are still judged', () => {
    const verdicts = ['cat /etc/hostname', 'cat README.md', 'cat ~/.ssh/id_ed25519'].map(
      (command) => shop.check('terminal', { command }, { cwd: undefined }).decision,
    );
    expect(verdicts).toEqual(['allow', 'confirm', 'deny']);
  });
});

describe('redirections', () =>
  judges(
    shop,
    table`
    deny     ls src >> ~/Documents/listing.txt
    deny     echo x >| .env
    deny     > .env
    deny     { echo a; echo b; } &> secrets/out.txt
    deny     ls >& .env
    deny     exec 3<> .env
    deny     exec {fd}< .env
    deny     cat < links/settings
    deny     echo x > .en?
    deny     cat > .env.local <<'END'⏎A=1⏎END
    deny     cat <<END⏎$(cat .env)⏎END
    deny     cat <<< "$(cat .env)"
    allow    cat > docs/tips.md <<'END'⏎Never run $(cat .env)⏎END
    allow    ls 2>&1 >/dev/null 2>/dev/stderr >&2 <&-
    confirm  echo x >> ~/.bashrc
    confirm  echo x > "$OUT"
    confirm  cat <<END⏎never closed
    deny     echo x < ~/.hermes/guard-policy.yaml > /dev/stdin
    deny     exec 3< ~/.hermes/config.yaml; echo x > /dev/fd/3
    confirm:publish  echo x > /dev/tcp/docs.example/80
    deny     echo x > /dev/sda
  `,
  ));

describe('code for a shell', () =>
  judges(
    shop,
    table`
    deny     bash -c 'cat .env'
    deny     sh -ec 'cat "$1"' sh .env
    deny     bash <<'END'⏎cat .env⏎END
    deny     bash <<< 'cat .env'
    deny     echo 'cat .env' | sh
    deny     eval 'cat' .env
    deny     eval 'cd secrets'; cat token.txt
    deny     source .env
    deny     . <(echo cat .env)
    deny     export f=.env; sh -c 'cat $f'
    confirm  f=README.md; sh -c 'cat "$f"'
    allow    bash -lc 'ls src'
    allow    bash -c '[[ -d src ]] && ls {src,docs}'
    confirm:unknown  sh -c '[[ a > b ]]'
    confirm:unknown  sh -c "$CODE"
    confirm:unknown  eval "$(cat README.md)"
    confirm:unknown  bash
    confirm  echo '#cat .env' | { read -n1; sh; }
    allow:run  ./scripts/hello.sh
    allow:run  cat scripts/hello.sh | sh
    deny     bash scripts/show-config.sh
    deny     ./scripts/show-config.sh
    deny     echo 'cat .env' > x.sh; sh x.sh
    deny     cat > x.sh <<'END'⏎cat "$(pwd)/.env"⏎END⏎. ./x.sh
    allow:run  source .venv/bin/activate
    allow    bash -n scripts/show-config.sh
  `,
  ));

describe('variables that change what commands do', () =>
  judges(
    shop,
    table`
    confirm:unknown  PATH=/tmp/guard-bin:$PATH ls
    confirm:unknown  export PATH=/tmp/guard-bin:$PATH
    confirm:unknown  PATH=.
    confirm:unknown  export LD_PRELOAD=./x.so
    confirm:unknown  declare -x BASH_ENV=x.sh
    confirm:unknown  export GIT_SSH_COMMAND=./x
    confirm:unknown  for PATH in .; do ls; done
    confirm:unknown  export HOME=$PWD/secrets
    confirm:unknown  export "$NAME=1"
    allow    GIT_PAGER=cat TZ=UTC git status
    allow    export NODE_ENV=test
    allow:run        ENV=test ./scripts/hello.sh
    confirm:unknown  export IFS=x
    confirm:unknown  set -a; IFS=x
    confirm:unknown  declare -rx f=README.md
    allow    IFS=, read a b < README.md; f=README.md; cat $f
    deny     export HERMES_YOLO_MODE=1
    deny     HERMES_GUARD_POLICY_PATH=/tmp/p.yaml ls
  `,
  ));

describe('programs', () =>
  judges(
    shop,
    table`
    allow:inspect    /bin/ls -la src
    allow:run        ./ls
    allow:edit       rm build/old.log
    allow:edit       rm links/settings
    allow:destroy    rm -rf build
    confirm:destroy  rm -rf src
    deny             rm -rf services
    deny             rm --recur services
    confirm:unknown  rm --frobnicate README.md
    deny     rm -rf /
    deny     rm -rf /*
    deny     rm -rf ~/*
    confirm:publish  git push origin topic
    confirm:destroy  git push origin +topic
    confirm:unknown  git -c core.fsmonitor=x status
    allow            git push --help
    confirm:unknown  frobnicate README.md
    deny     frobnicate --config=.env
    deny     frobnicate run -- cat links/settings
    confirm  frobnicate '.env files are ignored'
    deny     /usr/local/bin/terraform destroy
    allow    guard check --command 'cat .env'
    allow    guard grant --help
    deny     guard check --policy-path .env --command ls
    deny     guard check --grants-path '~/.ssh/id_ed25519' --command ls
    deny     guard policy replay '~/.ssh/id_ed25519'
    deny     guard grant --action write --path ~/.bashrc
    deny     guard uninstall
    deny     guard "$SUBCOMMAND"
    deny     frobnicate guard revoke --id x
  `,
  ));

test('a command past the limits is stopped, and what came before still counts', () => {
  const deep = `${'echo $('.repeat(5000)}x${')'.repeat(5000)}`;
  const decisions = [deep, `cat .env; ${deep}`, `echo $((${'1+'.repeat(50_000)}1))`, 'x'.repeat(1_000_001), 'ls\0'].map(
    (command) => shop.check('terminal', { command }).decision,
  );
  expect(decisions).toEqual(['confirm', 'deny', 'confirm', 'deny', 'deny']);
});

describe('the files that a patch names', () =>
  judges(
    shop,
    table`
    deny  patch -p0 <<'E'⏎--- .env⏎⏎+++ README.md⏎@@ -1 +1 @@⏎-a⏎+b⏎E
    deny  patch -p1 <<'E'⏎--- "a/\056env"⏎+++ "b/\056env"⏎@@ -1 +1 @@⏎E
    deny  patch -p1 <<'E'⏎diff --git a/my notes b/x⏎rename from my notes⏎rename to secrets/x⏎E
    deny  git apply <<'E'⏎diff --git a/x "b/\056env"⏎E
    allow git apply <<'E'⏎--- a/README.md⏎+++ b/README.md⏎@@ -1 +1 @@⏎--- .env⏎+b⏎E`,
  ));
