import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('env', () =>
  judges(
    shop,
    table`
    allow env
    allow printenv HOME
    allow env LANG=C cat README.md
    allow env -u GIT_DIR -C docs cat guide.md
    allow env -S 'LANG=C cat' README.md
    deny env -i LANG=C cat .env
    deny env - cat .env
    deny env -C ~/Documents cat diary.txt
    deny env --chdir=secrets cat token.txt
    deny env -S 'cat .env'
    deny env -S 'cat ".env"'
    deny env -S '-C secrets cat' token.txt
    deny env F=.env sh -c 'cat $F'
    deny env HERMES_YOLO_MODE=1 ls
    confirm:unknown env LD_PRELOAD=./x.so ls
    confirm:unknown env PATH=. ls
    confirm export A=docs/x; env -u A sh -c 'cat "$A"'
    confirm env $SETTINGS ls
    confirm env --unheard-of ls
  `,
  ));

describe('wrappers that add nothing', () =>
  judges(
    shop,
    table`
    allow timeout -k 1 5s nice -n 5 nohup stdbuf -oL cat README.md
    allow /usr/bin/time -v ls
    allow watch -n 2 ls -l
    allow flock /tmp/lock ls
    allow strace -f -e trace=open -o /tmp/trace ls
    allow script -qc ls /dev/null
    deny timeout --signal KILL 5 cat .env
    deny nice -5 ionice -c 3 setsid taskset -c 0 cat .env
    deny busybox cat .env
    deny caffeinate -t 5 cat .env
    deny /usr/bin/time -o .env ls
    deny watch 'ls; cat .env'
    deny watch -x cat .env
    deny flock /tmp/lock -c 'cat .env'
    deny flock secrets/lock ls
    deny script -q /dev/null cat .env
    deny script -c 'cat .env'
    deny echo 'cat .env' | script
    deny strace -o '|cat .env' ls
    deny hyperfine ls 'cat .env'
    deny timeout 5 terraform destroy
    confirm:destroy timeout 5 rm -r src
    confirm:system strace -p 1
    confirm:system taskset -p 1 1
    confirm:unknown strace -e inject=openat:retval=3 ls
  `,
  ));

describe('wrappers that add power', () =>
  judges(
    shop,
    table`
    confirm:system sudo ls
    confirm:system sudo -i
    confirm:system unshare -r ls
    deny sudo -u root -E A=b cat .env
    deny sudo -D secrets cat token.txt
    deny sudo -e .env
    deny sudo sh -c 'cat ~/.ssh/id_ed25519'
    deny echo 'cat .env' | sudo -s
    deny sudo rm -rf /
    deny doas -u root cat .env
    deny pkexec cat .env
    deny su - root -c 'cat ~/.ssh/id_ed25519'
    deny runuser -u nobody -- cat .env
    deny chroot / cat .env
    deny nsenter -t 1 -m cat .env
  `,
  ));
