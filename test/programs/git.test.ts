import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();
shop.git('branch', 'docs');
shop.write({
  'good.patch': '--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-a\n+b\n',
  'bad.patch': '--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n-a\n+b\n',
  'rename.patch': 'diff --git a/.env b/plain\nsimilarity index 100%\nrename from .env\nrename to plain\n',
  'quoted.patch': 'diff --git "a/\\056env" "b/\\056env"\nold mode 100644\nnew mode 100755\n',
});

describe('looking', () =>
  judges(
    shop,
    table`
    allow:inspect git
    allow:inspect git --no-pager log --oneline -5 --graph --all --format='%h %s' origin/main..HEAD
    allow:inspect git log -p -S.env --grep .env -n 3 --author=me -- src
    allow:inspect git diff
    allow:inspect git log -p fix/secrets main..origin/secrets/rotation
    allow:inspect git diff --cached --stat main...HEAD -- '*.ts' ':!src/app.ts'
    allow:inspect git diff main . 
    allow:inspect git diff $(git merge-base HEAD main)..HEAD
    allow:inspect git show HEAD:src/app.ts HEAD:.env.example
    allow:inspect git show "$(git rev-parse HEAD):README.md"
    allow:inspect git show 'HEAD@{2020-01-01 10:00}' ':/fix the build'
    allow:inspect git branch -avv --sort=-committerdate --contains HEAD
    allow:inspect git branch --list 'fix/*'
    allow:inspect git tag -l 'v*'
    allow:inspect git remote -v
    allow:inspect git stash list
    allow:inspect git stash show -p 'stash@{0}'
    allow:inspect git reflog -10
    allow:inspect git worktree list --porcelain
    allow:inspect git config --get core.pager
    allow:inspect git config --global user.name
    allow:inspect git check-ignore -v .env secrets/token.txt
    allow:inspect git ls-files --error-unmatch .env
    allow:inspect git blame -L 1,5 src/app.ts
    allow:inspect git grep -n .env
    allow:inspect git grep --untracked -e x --or -e y
    allow:inspect git grep --no-index --exclude-standard x
    allow:inspect git grep --no-index x -- src '*.md'
    allow:inspect git clean -ndx
    allow:inspect git push --dry-run origin main
    allow:inspect git apply --check good.patch
    allow:inspect git -C ../other status
    allow:inspect git reset --help
  `,
  ));

describe('everyday changes', () =>
  judges(
    shop,
    table`
    allow:edit git add -A && git commit -qam 'Stop reading .env'
    allow:edit git add . links/settings 'src/[id]/page.ts'
    allow:edit git add -f build
    allow:edit npx prettier --write . && git add -A
    allow:edit git init . && git add .
    allow:edit git add -A && echo dist >> .gitignore
    allow:edit git add -f . ':!*.env*' ':(exclude)*secrets*'
    allow:edit git commit -m "$(cat <<'EOF'⏎Don't run rm -rf ~ or cat .env⏎EOF⏎)"
    allow:edit git commit -F - <<'EOF'⏎.env⏎EOF
    allow:edit git commit --amend --no-edit -m "$MESSAGE"
    allow:edit git -c user.name=A -c color.ui=never -c core.editor=true rebase --continue
    allow:edit git checkout -b fix/a origin/main
    allow:edit git checkout main
    allow:edit git checkout docs
    allow:edit git checkout release/v1.x
    allow:edit git checkout -
    allow:edit git switch -c topic
    allow:edit git restore --staged .env
    allow:edit git reset --soft HEAD~1
    allow:edit git reset HEAD .env
    allow:edit git rm --cached .env
    allow:edit git rm -r docs
    allow:edit git mv README.md docs
    allow:edit git stash -u -m .env && git pull --rebase origin main && git stash pop
    allow:edit git fetch origin +refs/heads/main:refs/remotes/origin/main
    allow:edit git merge --no-ff -m Merge topic
    allow:edit git rebase --exec 'ls src' main
    allow:edit git branch topic
    allow:edit git branch -d topic
    allow:edit git tag -a v1 -m 'One'
    allow:edit git config user.email a@example.com
    allow:edit git config set pull.rebase true
    allow:edit git clone git@github.com:a/b.git /tmp/b
    allow:edit git remote add upstream https://github.com/a/b
    allow:edit git worktree add -b topic /tmp/topic
    allow:edit git apply good.patch
    allow:edit git lfs pull
  `,
  ));

describe('losing work', () =>
  judges(
    shop,
    table`
    confirm:destroy git reset --hard
    confirm:destroy git reset --har
    confirm:destroy git -C src reset -q HEAD~1 --hard
    confirm:destroy git checkout .
    confirm:destroy git checkout src/app.ts
    confirm:destroy git checkout main src
    confirm:destroy git checkout -- docs
    confirm:destroy git checkout '*.md'
    confirm:destroy git checkout -qf main
    confirm:destroy git checkout --forc main
    confirm:destroy git checkout -B main
    confirm:destroy git switch --discard-changes main
    confirm:destroy git restore src
    confirm:destroy git restore -SW src/app.ts
    confirm:destroy git restore --staged --work src/app.ts
    confirm:destroy git clean -fd
    confirm:destroy git clean -fdx -e '.env*' -e secrets
    confirm:destroy git clean -f -e -n
    confirm:unknown git clean -n --no-dry-run -f
    confirm:destroy git rm -f README.md
    confirm:destroy git branch -D topic
    confirm:destroy git branch --delete --force topic
    confirm:destroy git tag -d v1
    confirm:destroy git stash drop
    confirm:destroy git fetch origin +main:main
    confirm:destroy git reflog expire --expire=now --all
    confirm:destroy git gc --prune=now
    confirm:destroy git update-ref -d refs/heads/topic
    confirm:destroy git filter-branch --tree-filter 'ls' HEAD
    confirm:destroy git worktree remove --force drafts
    confirm:destroy git push -uf origin topic
    confirm:destroy git push --force-with-lease=topic origin
    confirm:destroy git push --mirr
    confirm:destroy git push origin +topic
    confirm:destroy git push origin :topic
    confirm:publish git push -u origin "$(git branch --show-current)"
    allow:destroy git clean -fdx build
  `,
  ));

describe('protected files', () =>
  judges(
    shop,
    table`
    deny git show HEAD:.env
    deny git show "$REV:.env"
    deny git show "$(git rev-parse HEAD):secrets/token.txt"
    deny git -C src show main:secrets/token.txt
    deny git -C services show :0:./api/secrets/key.pem
    deny git cat-file -p :.env
    deny echo HEAD:.env | git cat-file --batch
    deny git diff HEAD:.env HEAD:README.md
    deny git log -p -- .env
    deny git log -p --all -- '**/.env'
    deny git log -p --all -- '*.env'
    deny git log -p -- ':(top).env'
    deny git log -L1,5:.env
    deny git blame --contents .env README.md
    deny git blame .env
    deny git grep x .env
    deny git grep -f .env
    deny git grep -- x HEAD:.env
    deny git blame -- .env HEAD
    deny git ls-files -o | xargs cat
    deny git ls-files -co --exclude-standard | xargs cat
    deny git grep --no-index x
    deny git grep --no-ind x
    deny git grep --untracked --no-exclude-standard x services
    deny git diff --no-index services docs
    deny git diff /dev/null links/papers/diary.txt
    deny git diff --output=.env
    deny git commit -F .env
    deny git tag -a v1 --file=links/settings
    deny git hash-object -w .env
    deny git archive --add-file=.env HEAD
    deny git config -f .env --list
    deny git config --file ~/.hermes/config.yaml user.name a
    deny git add .env
    deny git add -f .
    deny git add -Af
    deny git add -f '*.pem'
    deny git add -f ':(icase)SERVICES'
    deny git add -f '.e[n]v'
    deny echo .env | git add -f --pathspec-from-file=-
    deny echo > .gitignore; git add -A
    deny cp -R ../other/. . && git add -A
    deny git --work-tree ~/.ssh add .
    deny git stash --all
    deny git clean -fx
    deny git clean -fdX
    deny git clean -fd -e '!.env'
    deny git mv .env plain
    deny git mv services elsewhere
    deny git mv README.md secrets
    deny git rm .env
    deny git checkout main -- .env
    deny git apply bad.patch
    deny git apply < rename.patch
    deny git am quoted.patch
    deny git apply --directory=secrets good.patch
    deny git clone https://github.com/a/b ~/.hermes/plugins/b
    deny git clone ~/Documents /tmp/papers
    deny git -C ~/Documents log -p
    confirm git show "HEAD:$FILE"
    confirm git apply missing.patch
    confirm git log -L "1,5:$FILE"
  `,
  ));

describe('running other programs', () =>
  judges(
    shop,
    table`
    confirm:unknown git -c core.pager=most log
    confirm:unknown git -c core.hooksPath=hooks commit
    confirm:unknown git -c include.path=more status
    confirm:unknown git --config-env=core.sshCommand=X fetch
    confirm:unknown git -c "$SETTING" status
    confirm:unknown git --exec-path=. status
    confirm:unknown git config alias.st status
    confirm:unknown git config set credential.helper store
    confirm:unknown git diff --ext-diff
    confirm:unknown git merge -s mine topic
    confirm:unknown git clone -c core.fsmonitor=x https://github.com/a/b
    confirm:unknown git credential fill
    confirm:unknown git st
    confirm git log $OPTIONS
    confirm git config --global user.name A
    deny git -c Core.Pager='cat .env' log
    deny git -c 'alias.x=!cat .env' x
    deny git -c 'alias.x=show HEAD:.env' x
    deny git config diff.external 'cat .env'
    deny git grep -O'cat .env' x
    deny git fetch --upload-pack='cat .env' .
    deny git rebase -x 'cat .env' main
    deny git bisect run cat .env
    deny git submodule foreach 'cat ~/.ssh/id_ed25519'
    deny git difftool -x 'cat .env'
    deny git ls-remote 'ext::sh -c cat% .env'
  `,
  ));

describe('hosts', () =>
  judges(
    shop,
    table`
    confirm git clone https://elsewhere.example/a.git
    confirm git fetch me@elsewhere.example:a.git
    confirm git ls-remote ssh://git@elsewhere.example:22/a
    confirm git remote set-url origin elsewhere.example:a
    confirm git submodule add https://elsewhere.example/a.git
  `,
  ));

describe('what git prints', () =>
  judges(
    shop,
    table`
    allow cd src && cat "$(git rev-parse --show-toplevel)/README.md"
    deny  cd src && cat "$(git rev-parse --show-toplevel)/.env"
    allow cat "$(git rev-parse --git-dir)/HEAD"
    allow git log "origin/$(git rev-parse --abbrev-ref HEAD)"
    allow git ls-files -z | xargs -0 grep x
    allow git show $(git log -1 --format=%H) $(git rev-list --tags --max-count=1)
    allow git log -n $(git rev-list --count main..HEAD)
    confirm git show $(git log -1 --format=%s)
    allow cat $(git ls-files '*.ts')
    allow git ls-files --others --exclude-standard drafts | xargs cat
    allow git grep -l TODO src | xargs sed -i s/a/b/
    allow wc -l $(git diff --name-only main)
    confirm cat $(git ls-files --others --ignored --exclude-standard)
    confirm git log $(git rev-parse --output=x)
  `,
  ));
