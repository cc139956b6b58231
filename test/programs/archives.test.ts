import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('tar', () => {
  judges(
    shop,
    table`
      allow:edit tar czf /tmp/guard.tgz docs src
      allow:inspect tar -tzvf /tmp/guard.tgz
      allow tar czf /tmp/guard.tgz --exclude='.env*' --exclude=secrets .
      allow tar -cf /tmp/guard.tar -C services/api main.py
      allow tar cf /tmp/guard.tar links
      allow tar -I 'zstd -19' -cf /tmp/guard.tzst docs
      allow echo docs | tar cf /tmp/guard.tar -T -
      allow tar xzf /tmp/guard.tgz -C /tmp/guard-out --strip-components=1
      allow tar xf /tmp/guard.tar docs/guide.md
      allow tar xOf /tmp/guard.tar
      deny tar czf /tmp/guard.tgz .
      deny tar cf - services
      deny tar czf /tmp/guard.tgz --exclude=secrets services
      deny tar czf /tmp/guard.tgz . --exclude='.env*' --exclude=secrets
      deny tar cfC /tmp/guard.tar secrets token.txt
      deny tar -cf /tmp/guard.tar docs --directory ~ .ssh
      deny tar chf /tmp/guard.tar links
      deny tar czf secrets/docs.tgz docs
      deny echo .env | tar cf /tmp/guard.tar -T -
      deny tar xf /tmp/guard.tar
      deny tar xf /tmp/guard.tar -C ~/.hermes
      deny tar xf /tmp/guard.tar .env.local
      deny tar xOf /tmp/guard.tar --to-command='cat .env'
      deny tar cf /tmp/guard.tar --checkpoint=1 --checkpoint-action=exec='cat .env' docs
      confirm tar xPf /tmp/guard.tar -C /tmp/guard-out
      confirm tar cf elsewhere.example:x.tar docs
      confirm:destroy tar cf /tmp/guard.tar --remove-files docs
    `,
  );
});

describe('zip and other formats', () => {
  judges(
    shop,
    table`
      allow zip -qr /tmp/guard.zip docs
      allow zip -r /tmp/guard.zip services -x '*.env*' '*/secrets/*'
      deny zip -r /tmp/guard.zip services -x '*.env*' services/api/secrets
      deny zip -r /tmp/guard.zip links
      deny zip /tmp/guard.zip .env
      deny echo .env | zip /tmp/guard.zip -@
      confirm zip /tmp/guard.zip '.en*'
      confirm:destroy zip -rm /tmp/guard.zip docs
      allow:inspect unzip -l /tmp/guard.zip
      allow unzip -q /tmp/guard.zip -d /tmp/guard-out
      deny unzip -o /tmp/guard.zip
      deny unzip /tmp/guard.zip '*' -l
      allow:inspect unzip -v /tmp/guard.zip
      deny unzip /tmp/guard.zip -d secrets
      allow 7z a -mx=9 /tmp/guard.7z docs
      allow 7z x /tmp/guard.7z -o/tmp/guard-out
      deny 7z a /tmp/guard.7z services
      deny 7z x /tmp/guard.7z -osecrets
      deny echo .env | cpio -o
      allow cpio -it < /tmp/guard.cpio
      allow ar rcs build/lib.a build/old.log
      deny ar rcs build/lib.a .env
    `,
  );
});

describe('compressors', () => {
  judges(
    shop,
    table`
      allow:edit gzip -9 build/old.log
      allow:inspect gzip -dc build/old.log.gz
      allow zcat build/old.log.gz | head
      allow zstd -19 README.md -o /tmp/guard.zst
      deny gzip -c .env
      deny zstd -T .env
      deny gzip -r services
      deny xz -k secrets/token.txt
      deny gunzip ~/.hermes/config.yaml.gz
      deny gzip -S v .en
      deny zstd README.md -o .env
      deny zcat -f .env
      confirm bzip2 migrations/001.sql
    `,
  );
});
