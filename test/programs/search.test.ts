import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('grep', () =>
  judges(
    shop,
    table`
    allow grep -n .env README.md
    allow grep -A 3 -e secrets/token.txt -e .env README.md
    allow grep -rn TODO src docs
    allow grep -rn --include='*.ts' --include '*.md' TODO .
    allow grep -r --include=*.{ts,js} TODO
    allow grep -r --exclude='.env*' --exclude-dir=secrets/ TODO .
    allow grep -r --exclude-dir={secrets,services} TODO *
    allow grep -r TODO links
    allow ls | grep .env
    deny grep DB .env
    deny grep -e DB .env
    deny grep -f .env README.md
    deny grep -r DB
    deny grep DB . -r
    deny grep --recur DB .
    deny grep -d recurse DB services
    deny rgrep DB
    deny egrep -rl DB services
    deny grep -R private links
    deny grep -r private links/papers
    deny grep -r --include='*.txt' token .
    deny grep -r --exclude='.env*' --exclude-dir=secrets --include=.env DB .
    deny grep -r --exclude='*.md' --include='*.ts' DB .
    deny grep -r --include="$KIND" DB .
    deny zgrep DB .env
    confirm grep TODO "$FILE"
  `,
  ));

describe('find', () =>
  judges(
    shop,
    table`
    allow find
    allow find ~ -name '*.txt' -mtime -2
    allow find . -name .env -o -name '*.pem'
    allow find . -name '*.ts' -exec cat {} +
    allow find . -iname '*.MD' -size +1 -exec cat {} \;
    allow find . -regex '.*\.\(ts\|js\)' -exec cat {} +
    allow find . -type f ! -name '.env*' -not -path '*/secrets/*' -exec cat {} +
    allow find . \( -name secrets -o -name '.env*' \) -prune -o -type f -exec cat {} +
    allow find . -maxdepth 1 -name '*.md' -execdir cat {} \;
    allow find src -name '*.ts' -exec sh -c 'cat "$1"' _ {} \;
    allow find . -name '*.none' -exec cat {} +
    allow:destroy find build -name '*.log' -delete
    allow:destroy find . -name '*.log' -delete
    allow:edit find src -fprint /tmp/list
    deny find ~/Documents
    deny find links/papers/
    deny find -L links -name '*.txt' -exec cat {} +
    deny find . -type f -exec cat {} +
    deny find . -name '.e*' -ok cat {} \;
    deny find . -name '*.ts' -o -exec cat {} \;
    deny find . -newer README.md -name '*.pem' -execdir cat {} +
    deny find . -name secrets -empty -prune -o -name '*.txt' -exec cat {} +
    deny find . -depth -name secrets -prune -o -name '*.txt' -exec cat {} +
    deny find . -name '*.txt' -exec sh -c 'cat {}' \;
    deny find . -name api -exec cat {}/.env.production \;
    deny find src -exec cat .env \;
    deny find . -name '*.pem' -delete
    deny find src -fprintf .env x
    deny find ~ -delete
    deny ln -s ../.env src/x.py; find src -name '*.py' -exec cat {} +
    confirm:destroy find src -name '*.ts' -delete
    confirm:destroy find . -name '*.none' -delete
    confirm:unknown find . -unheard-of
    confirm find . $TESTS
    confirm find "$DIR" -name x
  `,
  ));

describe('names handed on', () =>
  judges(
    shop,
    table`
    allow find . -name '*.py' | xargs grep foo
    allow find . -name '*.md' -print0 | xargs -0 -n 1 cat
    allow find docs -type f | xargs -I{} cat {}
    allow find docs -type f | xargs -d '\n' cat
    allow find . -type f | grep '\.ts$' | sort | head -3 | xargs cat
    allow find . -type f | grep -v -e '\.env' -e secrets | xargs cat
    allow find . -type f | grep -Ev '(\.env|secrets)' | xargs cat
    allow grep -rl TODO src | xargs cat
    allow cat $(find src -name '*.js')
    allow find src -type f | while read -r f; do cat "$f"; done
    allow find . | xargs
    allow find . -name '*.none' -print0 | xargs -0 cat
    allow find . -name '*.ts' -exec grep -l TODO {} + | xargs sed -i s/a/b/
    allow find . -name '*.ts' | xargs grep -l TODO | xargs sed -i s/a/b/
    allow:destroy find . -name __pycache__ -type d -exec rm -rf {} +
    allow:destroy find build -name '*.none' | xargs rm -rf
    deny find . -name '*.none' | xargs grep -r DB
    confirm cp README.md $(find migrations docs -maxdepth 0 -newer README.md -exec echo {} \;)
    allow echo README.md | xargs cat
    deny find . -type f | xargs cat
    deny find . -type f -print0 | xargs -0 cat
    deny find . -type f | sort | head -1 | xargs cat
    deny find . -type f | grep -v secrets | xargs cat
    deny find . -type f | grep -E 'e{1}nv' | xargs cat
    deny find . -type f | xargs -I % sh -c 'cat %'
    deny find . -name '*.pem' | while read f; do cat "$f"; done
    deny cat $(find . -name '*.pem')
    deny echo .env | xargs cat
    deny echo "'.e'nv" | xargs cat
    deny echo nv | xargs -i cat .e{}
    deny printf 'a,.env' | xargs -d, cat
    deny echo destroy | xargs terraform
    deny xargs -a .env echo
    deny true | xargs grep -r DB
    confirm cat README.md | xargs cat
    confirm xargs -a README.md cat
    confirm find src | grep -o . | xargs cat
    confirm:destroy find src -type d | xargs rm -r
  `,
  ));

describe('rg', () =>
  judges(
    shop,
    table`
    allow rg DB
    allow rg -n --hidden .env .
    allow rg DB services
    allow rg -uu -t py -tts DB
    allow rg -uu -g '*.{ts,md}' DB
    allow rg -uu -g '!.env*' -g '!secrets' DB
    allow rg --files -uu
    allow rg --files | xargs cat
    allow rg -l TODO | xargs cat
    allow rg --type-list
    allow ls | rg -uu DB
    deny rg DB .env
    deny rg -f .env
    deny rg token secrets
    deny rg -u token
    deny rg --no-ignore-vcs token
    deny rg --hidden --no-ignore -g '!secrets' DB
    deny rg -g '.e*' DB
    deny rg --iglob '.ENV' DB
    deny rg -g '*' DB
    deny rg -u -t txt token
    deny rg -L private
    deny rg -uu DB < /dev/null
    deny rg --files -uu | xargs cat
    deny rg --files ~/Documents
    deny rg --pre scripts/show-config.sh x src
    deny echo '!.env' > .ignore; rg DB
    deny rm .gitignore; rg token
    confirm rg --pre rm x src
  `,
  ));

describe('other searchers', () =>
  judges(
    shop,
    table`
    allow ag -C 2 TODO src
    allow ag --ignore secrets TODO
    allow ack TODO docs
    allow fd -e ts
    allow fd -HI env
    allow fd -t f -x cat
    allow fd -u -e ts -X cat {}
    allow fd -u -g '*.md' | xargs -d '\n' cat
    allow tree -L 2 -I node_modules
    allow du -sh .
    allow ls docs | xargs -I{} cat docs/{}
    allow parallel cat ::: README.md docs/*
    deny ag -u --ignore secrets DB
    deny ag --pager 'cat .env' x src
    deny ag -a --ignore secrets DB
    deny ack DB
    deny fd -HI env -x cat
    deny fd -uX cat
    deny fd -I -e pem -x cat {.}.pem \;
    deny fd -I key | xargs cat
    deny fd . ~/Documents
    deny tree ~/.ssh
    deny tree -o .env
    deny du --files0-from=.env
    deny ls -A | xargs cat
    deny parallel cat ::: README.md .env
    deny parallel 'cat {.}' ::: .env.x
    deny echo 'cat .env' | parallel
    deny find . -type f | parallel -j 2 cat
    confirm parallel echo '{= 1 =}' ::: a
  `,
  ));
