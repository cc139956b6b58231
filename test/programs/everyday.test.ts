// Ordinary work that must pass, each kind beside the near miss that must not.
import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('adding to .gitignore', () =>
  judges(
    shop,
    table`
    allow echo dist >> .gitignore && git add -A
    allow echo a >> .gitignore; printf 'b\nc\n' >> .gitignore; git add .
    deny echo '!.env' >> .gitignore && git add -A
    deny echo a >> .gitignore; echo '!.env' >> .gitignore; git add -A
    deny echo a >> .gitignore; echo > .gitignore; git add -A
    deny echo > .gitignore; echo a >> .gitignore; git add -A
    deny echo "$X" >> .gitignore; git add -A
    deny cat README.md >> .gitignore; git add -A
    deny exec >> .gitignore; echo '!.env'; git add -A
    deny echo '!.env' 2>> .gitignore >&2; git add -A`,
  ));

describe('time-stamped names', () =>
  judges(
    shop,
    table`
    allow cp README.md README.md.$(date +%s)
    allow now=$(date -u +%Y%m%d_%H%M%S); npm test > "/tmp/test-$now.log" 2>&1
    allow tar czf /tmp/src-$(date +%F).tgz src
    deny cp README.md .env.$(date +%s)
    deny echo > secrets/$(date +%s)
    confirm ln -s docs a1; echo > a$(date +%s)
    confirm echo > migrations/$(date +%s).sql
    confirm echo > a$(date -d @1 +%s)
    confirm echo > a$(date +%S)
    confirm echo > a$(( $(date +%s) % 2 ))
    confirm echo > $(date +%F)/a
    confirm cat a$(date +%s)
    confirm cp -P links/settings a$(date +%s)
    confirm cp -r links a$(date +%s)`,
  ));

describe('media and documents', () =>
  judges(
    shop,
    table`
    allow:edit ffmpeg -y -sseof -10 -i a.mp4 -vf scale=640:-1,fps=10 -c:v libx264 b.mp4
    allow:inspect ffprobe -v error -show_format a.mp4
    allow:run yt-dlp -o '%(title)s.mp4' https://docs.example/v
    allow:run pandoc README.md -o build/a.html
    confirm:unknown ffmpeg -f concat -i list.txt b.mp4
    confirm:unknown ffmpeg -i a.mp4 -vf scale=1:1,drawtext=textfile=x b.mp4
    confirm ffmpeg -i 'concat:a|b' b.mp4
    confirm ffmpeg -i https://elsewhere.example/a.mp4 b.mp4
    confirm yt-dlp https://elsewhere.example/v
    confirm yt-dlp -o '~/a.mp4' https://docs.example/v
    confirm:unknown yt-dlp --exec ls https://docs.example/v
    deny ffmpeg -i .env b.mp4
    deny ffmpeg -i a.mp4 secrets/b.mp4
    deny pandoc .env`,
  ));

describe('other tools', () =>
  judges(
    shop,
    table`
    allow:inspect jar tf build/a.jar
    allow:edit jar cvf build/a.jar src
    allow:run sphinx-apidoc -f -o docs/api src
    allow:run yamllint docs
    allow:run codespell docs
    allow:inspect nm -D build/a.so
    allow:inspect claude --help
    allow export GIT_PYTHON_REFRESH=quiet
    confirm:system claude -p hello
    confirm:unknown jar cf build/a.jar @list
    deny jar cf build/a.jar services
    deny jar xf build/a.jar .env
    deny valgrind -q cat .env`,
  ));
