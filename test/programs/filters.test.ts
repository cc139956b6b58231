import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('sed', () => {
  judges(
    shop,
    table`
      allow:inspect sed -n '1,20p;$p' README.md
      allow:edit sed -i 's|a/w b|c|g' README.md
      allow sed -i '' -e 's/a/b/' README.md
      allow sed -i '' 's/x/secrets/' README.md
      allow sed -i.bak -E '/^#/,+2{s/[/]w .env/e/;d}' README.md
      allow sed ':a;N;$!ba;s/\n/ /g' README.md
      allow sed '/Usage/a w .env; r .env' README.md
      allow sed -n '/.env/p' README.md
      allow sed '1r docs/guide.md' README.md
      allow sed 's/a/b/w /dev/stdout' README.md
      deny sed p .env
      allow:edit sed -n 'w docs/copy.md' README.md
      allow:run echo p > x.sed; sed -f x.sed README.md
      deny sed -e p -- .env
      deny sed '1r .env' README.md
      deny sed -n -e p -e '$R .env' README.md
      deny sed 's/a/b/gw .env' README.md
      deny sed -n '/a/I,/b/!{W secrets/x⏎}' README.md
      deny sed 'bx;:x;w .env' README.md
      deny sed '1e cat .env' README.md
      deny sed -ni '' .env
      deny sed -i'secrets/*' p README.md
      deny sed -i p links/settings
      deny echo 'r .env' > x.sed; sed -f x.sed README.md
      deny echo 'r .env' | sed -f - README.md
      confirm sed 's/a/b/e' README.md
      confirm sed e README.md
      confirm sed "s/a/$X/" README.md
      confirm sed -f missing.sed README.md
      confirm sed 's/a/b' README.md
    `,
  );
});

describe('awk', () => {
  judges(
    shop,
    table`
      allow:inspect awk '$3 > 5 {print $1}' README.md
      allow awk '/a|b/ || NR > 1 { print ($1 > 2), "a > b | c" }' README.md
      allow awk '{ if ($1 > m) m = $1; s += $2 / 2 } END { print m⏎ if (s > 1) print s }' README.md
      allow awk '/[^/]+\/system/ { getline; if (n < 2) print } # > .env' README.md
      allow awk -v f=.env '{print f}' name=.env README.md
      allow awk 'FILENAME == ARGV[1] { next } 1' README.md docs/guide.md
      allow awk '{ print > "/dev/stderr"; print $1 | "sort -u" }' README.md
      allow awk 'BEGIN { while ((getline line < "README.md") > 0) n++ }'
      allow:edit gawk -i inplace '{print}' README.md
      deny awk 1 .env
      deny awk 'BEGIN { getline x < ".env"; print x }'
      deny awk 'BEGIN { getline a[1] < ".env" }'
      deny awk '{ print $1,⏎ $2 > "secrets/x" }' README.md
      deny awk '{ printf("%s", $1) >> ".env" }' README.md
      deny awk 'BEGIN { system("cat .env") }'
      deny awk 'BEGIN { "cat .env" | getline x }'
      deny awk '{ x = 4 / 2; system("cat .env"); y = 1 / 2 }'
      deny awk '{ if (1) /"/; system("cat .env") } # "'
      deny awk 'BEGIN { ARGV[1] = ".env"; ARGC = 2 } 1'
      deny echo 'BEGIN { system("cat .env") }' > x.awk; awk -f x.awk
      confirm gawk -i inplace 1 migrations/001.sql
      confirm awk '{ system("cat " $1) }' README.md
      confirm awk '{ print > $1 }' README.md
      confirm awk '{ print > "docs/" $1 }' README.md
      confirm awk '{ print | "sh" }' README.md
      confirm awk 'BEGIN { getline x < "\056env" }'
      confirm gawk '@load "filefuncs"'
      confirm gawk 'BEGIN { print 1 > "/inet/tcp/0/elsewhere.example/80" }'
      confirm awk "{ print $X }" README.md
    `,
  );
});

describe('jq, yq and xmllint', () => {
  judges(
    shop,
    table`
      allow jq -r '.env | .include' package.json
      allow jq --arg f .env '.a = $f' package.json
      allow jq -n '$ARGS' --args .env
      deny jq -R . .env
      deny jq --arg a --args -R . .env
      deny jq -n --rawfile x .env '$x'
      deny jq -n --slurpfile x secrets/token.txt '$x'
      deny jq -f .env package.json
      confirm jq -n 'import "token" as $t {search: "secrets"}; $t'
      allow yq '.scripts.test' package.json
      allow:edit yq -i '.a = 1' docs/a.yaml
      deny yq .env
      deny yq e . .env
      deny yq -n 'load_str(".env")'
      confirm yq 'load(.file)' package.json
      confirm yq -i '.a = 1' migrations/a.yaml
      allow xmllint --noout docs/a.xml
      deny xmllint --output .env docs/a.xml
    `,
  );
});
