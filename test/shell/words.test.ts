import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('quoting and escapes', () =>
  judges(
    shop,
    table`
    deny     cat .en"v"
    deny     cat '.e'n\v
    deny     cat $'\x2eenv'
    deny     cat $'.env\0junk'
    deny     cat .e\⏎nv
    deny     c\at .env
    allow    cat 'docs/my notes.md' docs/my\ notes.md
    allow    cat 'src/[id]/page.ts'
    allow    echo .env 'cat .env' "rm -rf /" # cat .env
    confirm  cat 'README.md
    confirm  ls ( x
    deny     cat .env⏎echo "oops
  `,
  ));

describe('tildes', () =>
  judges(
    shop,
    table`
    deny     cat ~/.ssh/id_ed25519
    deny     cat ~+/.env
    deny     f=~/Documents; cat $f/diary.txt
    allow    cat '~/.ssh/id_ed25519' "~"/.ssh/id_ed25519 \~/.ssh/id_ed25519
    confirm  cat ~somebody/notes
    confirm  cat ~-/notes
  `,
  ));

describe('braces and globs', () =>
  judges(
    shop,
    table`
    deny     cat .{gitignore,env}
    deny     cat .{"git"ignore,e{n,x}v}
    deny     {cat,.env}
    deny     cat .en{u..w}
    deny     e=env; cat .{x,$e}
    allow    cat '.{gitignore,env}' .\{gitignore,env}
    confirm  cat {1..9999}
    deny     cat .en?
    deny     cat .[d-f]nv
    deny     cat .[[:alpha:]]nv
    deny     cat .[!x]nv
    deny     cat s*s/t*
    deny     cat links/p*/*
    deny     cat */*/*/key.pem
    deny     p='.en?'; cat $p
    allow    p='.en?'; cat "$p"
    allow    cat *.md docs/*
    allow    cat *env
    deny     shopt -s dotglob; cat *env
    deny     shopt -s globstar; cat **/key.pem
    deny     shopt -s nocaseglob; cat .EN?
    allow    set -f; cat .en?
    deny     echo ~/.ssh/*
    allow    for f in docs/*.md; do cp "$f" "\${f%.md}.txt"; done
    confirm  cat *a*a*a*a*a*b
  `,
  ));

describe('variables', () =>
  judges(
    shop,
    table`
    deny     f=.env; cat "$f"
    deny     a=.e b=nv; cat $a$b
    deny     f=.e; f+=nv; cat \${f}
    deny     f="README.md .env"; cat $f
    allow    f="docs/my notes.md"; cat "$f"
    deny     cat "$PWD/.env" 
    deny     cat $HOME/.aws/credentials
    deny     cat \${UNSET_NAME:-.env}
    confirm  cat \${UNSET_NAME:-README.md}
    allow    f=; cat \${f:-README.md}
    deny     f=; : \${f:=.env}; cat $f
    deny     f=x; cat \${f:+.env}
    deny     f=.env.txt.md; cat \${f%%.txt*}
    deny     f=x/y/.env; cat \${f##*/}
    deny     f=.xnv; cat \${f/x/e}
    deny     f=xx.env; cat \${f:2}
    deny     f=.ENV; cat \${f,,}
    allow    f=README.txt; cat "\${f%.txt}.md"
    deny     a=(README.md .env); cat "\${a[@]}"
    deny     a=(README.md .env); cat \${a[1]}
    allow    a=(README.md .env); cat \${a[0]} $a
    deny     set -- README.md .env; shift; cat "$1"
    confirm  cat "$SOME_FILE"
    deny     cat "$SOME_FOLDER/.env"
    deny     cat ~/.ssh/"$KEY"
    confirm  IFS=x; f=README.mdx.env; cat $f
    confirm  f=README.md cat "$f"
    confirm  readonly f=.env; f=README.md; cat $f
    confirm  : .env; cat $_
    confirm  f=README.md; read f; cat $f
    confirm  f=README.md; printf -v f .env; cat $f
    allow    echo "$ANYTHING" $? $$
  `,
  ));

describe('substitutions', () =>
  judges(
    shop,
    table`
    deny     echo "value: $(cat .env)"
    deny     echo \`cat .env\`
    deny     echo $(<.env)
    deny     echo \${X:-$(cat .env)}
    confirm  echo "\${X:-$'\x24(cat .env)'}"
    allow    echo "\${X:-$'a\tb'}"
    deny     echo $((1 + $(cat .env)))
    deny     cat <(cat .env)
    deny     echo x > >(cat > .env)
    deny     [[ -n $(cat .env) ]]
    deny     x=$(cat .env)
    deny     cat $(echo .env)
    deny     cat "$(printf '.%s' env)"
    deny     cat "$(pwd)/.env"
    allow    cat "$(pwd)/README.md" "$(cd docs && pwd)/guide.md"
    confirm  cat "$(cat README.md)"
    confirm  $(cat README.md) x
    deny     $(echo cat) .env
    allow    files=$(find src -name '*.ts' | head -3); wc -l $files
    deny     files=$(find services -type f); for f in $files; do cat "$f"; done
    confirm  files=$(find src -type f); cat ./$files
    confirm  if [ -d x ]; then f=$(find $1); else set -- src; f=$(find $1); fi; cat $f
  `,
  ));

describe('text that bash runs although it looks like data', () =>
  judges(
    shop,
    table`
    confirm  x='a[$(cat .env)]'; echo $((x))
    confirm  echo $((FROM_EARLIER + 1))
    confirm  [[ 'a[$(cat .env)]' -eq 1 ]]
    confirm  a['$(cat .env)']=1
    confirm  x='$(cat .env)'; echo \${x@P}
    confirm  x='a[$(cat .env)]'; echo \${!x}
    confirm  test -v 'a[$(cat .env)]'
    confirm  printf -v 'a[$(cat .env)]' x
    confirm  read 'a[$(cat .env)]'
    confirm  let 'x=a[$(cat .env)]'
    confirm  declare -i n; n='a[$(cat .env)]'
    confirm  echo \${ ls; }
    allow    n=1; n=$((n + 1)); ((n++)); [[ $n -gt 2 ]] && echo $((n * 2))
    allow    [ -f .env ] && [ "$A" = "$B" ] && [[ -d secrets ]]
  `,
  ));
