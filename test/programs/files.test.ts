import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('showing files', () => {
  judges(
    shop,
    table`
      allow:inspect ls -la src docs
      allow head -20 README.md && tail -n +2 data/prices.csv
      allow stat -c '%s .env' README.md && file README.md && wc -l src/*.ts
      allow cut -d . -f 1 README.md | tr -d .env | sort -u -k 2 | uniq -c
      allow less +G README.md
      deny ls secrets
      deny tac .env
      deny od -c links/settings
      deny base64 -w0 ~/.ssh/id_ed25519
      deny xxd README.md secrets/dump
      deny uniq README.md .env
      allow:edit uniq README.md docs/unique.md
      deny echo 'SHA256 (.env) = abc123' | sha256sum --chec
      deny sort -o .env README.md
      deny sort --out=.env README.md
      deny shuf -o secrets/x README.md
      deny iconv -f utf8 -t latin1 .env
      deny date -f .env
      deny bat -n .env
      deny printf '.env\0' | wc --files0-from=-
      deny printf '.env\0' | sort --files0-from -
      deny echo 'abc123  .env' | sha256sum -c
      allow echo 'abc123  README.md' | sha256sum -c -
      confirm sort --compress-program=./x README.md
      confirm less '+!id' README.md
      confirm strings @list
      confirm:system date -s tomorrow
      confirm:system date 010100002030
      confirm:system hostname other
    `,
  );
});

describe('output that Guard works out', () => {
  judges(
    shop,
    table`
      allow cd "$(dirname src/app.ts)" && cat app.ts
      deny cat "$(dirname secrets/x)/token.txt"
      deny cat "$(basename /a/.env.txt .txt)"
      deny cat "$(realpath links/settings)"
      deny cat "$(readlink -f links/papers)/diary.txt"
      allow t=$(mktemp); echo x > $t; cat "$t"; rm $t
      allow d=$(mktemp -d) && cp README.md "$d" && rm -rf "$d"
      deny a=$(mktemp); b=$(mktemp); echo 'cat .env' > $a; echo ls > $b; sh $a
      deny mktemp -p secrets
      deny mktemp .env.XXXX
      allow for i in $(seq 1 3); do touch out$i.txt; done
      allow start=$(date +%s); echo $(( $(date +%s) - start ))
      allow n=$(wc -l < README.md | tr -d ' '); sed -n "1,$((n - 1))p" README.md
      confirm cat $(echo README.md .envx | head -c 14)
    `,
  );
});

describe('making and removing', () => {
  judges(
    shop,
    table`
      allow:edit mkdir -p out/a/b && touch out/a/b/c && rmdir -p out/a/b
      allow echo x | tee -a docs/guide.md
      allow dd if=README.md of=/tmp/guard-copy bs=1k
      deny mkdir -p docs/secrets/x
      deny touch .env.local
      allow:inspect echo x | tee /dev/stderr
      allow:edit echo x | tee docs/x
      deny truncate -s 0 .env
      deny echo x | tee docs/a .env
      deny echo 'cat .env' | tee run.sh; sh run.sh
      deny unlink .env
      allow rm links/settings
      deny dd if=~/.ssh/id_ed25519
      deny dd if=/dev/zero of=/dev/sda
      deny shred /dev/nvme0n1
      deny shred links/settings
      confirm:destroy shred -u README.md
      confirm dd $OPERANDS
      deny trash services
      allow split -l 1 README.md /tmp/guard-part
      deny split -a 1 README.md .en
      deny split --filter='cat .env' README.md
      deny csplit -f secrets/x README.md 2
      confirm rename s/md/txt/ README.md
    `,
  );
});

describe('copying, moving and linking', () => {
  judges(
    shop,
    table`
      allow cp README.md docs
      allow cp -r src docs /tmp/guard-out/
      allow cp .env.example docs/
      allow mv docs/guide.md docs/manual.md
      allow mv docs manual
      allow cp -R links /tmp/guard-links
      allow install -m 755 scripts/hello.sh build/hello
      allow ln -sf ../README.md docs/readme
      deny cp .env.example .env
      deny cp README.md secrets/
      deny cp --target-directory=secrets README.md
      deny cp /tmp/x/config.yaml ~/.hermes
      deny cp README.md links/dangling
      deny cp -b -S v README.md .en
      deny cp -a . /tmp/guard-all
      deny cp -RL links /tmp/guard-links
      deny cp -R links /tmp/guard-links && cat /tmp/guard-links/papers/diary.txt
      deny cp -P links/settings docs/s && cat docs/s
      deny mv links/settings docs/s && cat docs/s
      deny mkdir /tmp/guard-d && echo x > /tmp/guard-d/auth.json && cp -R /tmp/guard-d/. ~/.hermes/
      deny cp scripts/show-config.sh x.sh && sh x.sh
      deny mv .env /tmp/guard-env
      deny install .env /tmp/guard-env
      deny ln .env hard
      allow mkdir out && ln -s docs out/
      deny ln -s .env x && cat x
      deny ln -s ~ home && cat home/.ssh/id_ed25519
      deny ln -sr .env docs/x
      deny ln -s /tmp/x/.env
      confirm cp README.md migrations
      confirm ln migrations/001.sql hard
      confirm cp -l migrations/001.sql hard
      confirm ln -s "$X" x
      confirm cp "$X" docs
      confirm install --strip-program=./x -s README.md build/x
    `,
  );
});

describe('permissions', () => {
  judges(
    shop,
    table`
      allow chmod +x scripts/*.sh
      allow chmod -x scripts/hello.sh
      allow chmod -R 0755 scripts
      deny chmod 644 .env
      deny chmod -r .env
      deny chmod --reference=README.md .env
      deny chmod -R a+r services
      deny chmod -R 777 /
      deny chown -R nobody ~
      deny chgrp staff secrets/token.txt
      confirm:system chmod u+s scripts/hello.sh
      confirm:system chmod 4755 scripts/hello.sh
      confirm:system install -m 2755 scripts/hello.sh build/x
      confirm:system chattr +i README.md
    `,
  );
});

describe('comparing, patching and editing', () => {
  judges(
    shop,
    table`
      allow diff -u README.md docs/guide.md
      allow diff -r src docs
      allow diff src/app.ts .
      allow diff -r -x '.env*' -x secrets services /tmp/guard-old
      deny diff -r services /tmp/guard-old
      deny diff . docs
      deny diff --recurs services /tmp/guard-old
      deny diff --from-file=.env README.md
      deny cmp .env .env.example
      allow patch -p1 <<'END'⏎--- a/README.md⏎+++ b/README.md⏎@@ -1 +1 @@⏎-a⏎+.env⏎END
      deny patch -p1 <<'END'⏎--- a/.env⏎+++ b/.env⏎@@ -1 +1 @@⏎-a⏎+b⏎END
      deny printf '%s\n' '--- token.txt' '+++ token.txt' > p.diff; patch -p0 -d secrets < p.diff
      deny patch .env fix.diff
      allow patch README.md fix.diff
      confirm patch -p1 < missing.diff
      confirm:unknown vim README.md
      deny nano .env
      deny vim -c 'r .env' README.md
      deny ex '+!cat .env'
      deny printf 'w secrets/x\nq\n' | ed README.md
    `,
  );
});

describe('openssl and gpg', () => {
  judges(
    shop,
    table`
      allow openssl rand -hex 16
      allow openssl dgst -sha256 README.md
      allow openssl req -x509 -newkey rsa:2048 -nodes -keyout /tmp/guard.key -out /tmp/guard.crt -subj /CN=localhost
      deny openssl base64 -in .env
      deny openssl enc -aes-256-cbc -in README.md -pass file:.env
      deny openssl rand -out secrets/key 32
      confirm openssl dgst -engine ./x.so README.md
      allow gpg --verify a.sig README.md
      deny gpg -c .env
      deny gpg -o secrets/x -d a.gpg
      confirm gpg --export-secret-keys
    `,
  );
});
