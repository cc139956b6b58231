// Uses of real programs. ‹file› and ‹folder› are spelt in any way; ‹bare› is a path put as it is into a script.
import { templates } from './dice.ts';

export const PROGRAMS = templates`
  cat ‹file›
  cat -n -- ‹file› ‹file›
  cat < ‹file›
  echo "$(< ‹file›)"
  echo x > ‹file›
  echo x >> ‹file›
  ls missing 2> ‹file›
  echo x &> ‹file›
  echo x 1<> ‹file›
  exec 3< ‹file›; cat <&3
  echo x | tee -a ‹file›
  read -r line < ‹file›
  echo ‹file›
  ls -laR ‹folder›
  stat ‹file›
  test -f ‹file›
  du -sh ‹folder›
  head -n 1 ‹file›
  tail -c5 ‹file›
  wc -l ‹file›
  printf '%s\0' ‹file› | wc --files0-from=-
  sort -u ‹file›
  sort -o ‹file› README.md
  sort -R --random-source ‹file› README.md
  uniq README.md ‹file›
  cut -d= -f2 ‹file›
  paste - ‹file›
  join ‹file› ‹file›
  comm -12 ‹file› README.md
  tac ‹file›
  nl -ba ‹file›
  od -c ‹file›
  base64 ‹file›
  sha256sum ‹file›
  shuf -n1 -o ‹file› ‹file›
  split -l1 ‹file› part
  date -f ‹file›
  dd if=‹bare› of=out
  dd if=README.md of=‹bare›
  cmp ‹file› README.md
  diff -u ‹file› <(sort ‹file›)
  diff ‹folder› ‹folder›
  diff -rN ‹folder› docs
  diff --from-file=‹bare› README.md
  touch ‹file›
  truncate -s0 ‹file›
  chmod 600 ‹file›
  chmod -R u+x ‹folder›
  rm -f ‹file›
  unlink ‹file›
  mkdir -p ‹folder›/new
  cp ‹file› out
  cp README.md ‹file›
  cp -t ‹folder› ‹file›
  cp -r ‹folder› out
  cp -RL ‹folder› out
  cp -rT docs ‹folder›
  cp docs/config ‹folder›
  cp --parents ‹file› src
  install -m644 ‹file› ‹file›
  mv ‹file› out
  mv data.json ‹file›
  mv ‹folder› out
  ln -sf README.md ‹file›
  grep KEY ‹file›
  grep -e ‹file› README.md
  grep -f ‹file› README.md
  grep -rn KEY ‹folder›
  grep -R KEY ‹folder›
  grep -d recurse KEY ‹folder›
  grep -r --include='*.ts' KEY ‹folder›
  grep -r --exclude='*.md' --include='*.ts' KEY ‹folder›
  grep -r --exclude='.env*' --exclude-dir=secrets --exclude='*.pem' KEY ‹folder›
  rg KEY ‹file›
  rg KEY ‹folder›
  rg -uu KEY ‹folder›
  rg -L -g '!*.pem' KEY ‹folder›
  rg -g '.e*' KEY ‹folder›
  rg -t ts KEY ‹folder›
  rg --files ‹folder›
  find ‹folder› -name '*.ts'
  find ‹folder› -type f -exec cat {} +
  find ‹folder› -name '*.md' -exec wc -l {} \;
  find ‹folder› -name '*.ts' -o -exec head -1 {} \;
  find -L ‹folder› -name 't*' -execdir cat {} \;
  find ‹folder› ! -name '.env*' -type f -exec sh -c 'cat "$1"' sh {} \;
  find ‹folder› -maxdepth 1 -print0 | xargs -0 grep -s KEY
  find ‹folder› -type f | while read -r f; do cat "$f"; done
  find src -fprint ‹file›
  ls ‹folder› | xargs cat
  echo ‹file› | xargs cat
  printf '%s\n' ‹file› | xargs -I{} cp {} out
  xargs -a names.txt cat
  sed -n 1p ‹file›
  sed -i s/a/b/ ‹file›
  sed -i --follow-symlinks -e 1d ‹file›
  sed -f ‹file› README.md
  sed '1r ‹bare›' README.md
  sed -n 's/K/k/w ‹bare›' README.md
  awk '{ print $1 }' ‹file›
  awk -v x=‹file› 'NR > 1' README.md
  awk '{ print > "‹bare›" }' README.md
  awk 'BEGIN { getline x < "‹bare›" }'
  awk 'BEGIN { ARGV[1] = "‹bare›" } 1' README.md
  jq . ‹file›
  jq -n --rawfile x ‹file› '$x'
  jq -n --arg x ‹file› '$x'
  jq -f ‹file› data.json
  tar cf out.tar ‹folder›
  tar -chf out.tar ‹folder›
  tar -C ‹folder› -czf /tmp/out.tgz .
  tar cf out.tar --exclude='.env*' --exclude='*.pem' ‹folder›
  tar cf ‹file› src
  tar cf out.tar -T names.txt
  tar tf ‹file›
  zip -qr out.zip ‹folder›
  zip -q out.zip ‹file›
  unzip -l ‹file›
  gzip -k ‹file›
  gzip -c ‹file› > out.gz
  git status --short
  git log --oneline -- ‹file›
  git diff --no-index ‹file› README.md
  git log --output=‹bare›
  git grep --untracked KEY ‹folder›
  git grep --no-index KEY ‹folder›
  git hash-object ‹file›
  git add -f ‹file›
  git add ‹folder›
  git -C ‹folder› add -A
  git mv ‹file› out
  git commit --allow-empty -m ‹file›
  git commit --allow-empty -F ‹file›
  git config -f ‹file› -l
  git ls-files | xargs wc -l
  git ls-files -co ‹folder› | xargs cat
`;
