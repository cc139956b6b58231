import { describe } from 'vitest';
import { judges, shopForFile, table } from '../support/commands.ts';

const shop = shopForFile();

describe('looking', () => {
  judges(
    shop,
    table`
    allow ps aux | head
    allow ps -ef
    allow ps -eo pid,etime,cmd --sort=-rss
    allow ps -u deploy
    allow df -h && free -m && uptime && lscpu
    allow lsof -ti :3000
    allow ss -tlnp
    allow pgrep -fl node
    allow kill -0 123
    allow ip -br addr show
    allow ifconfig lo
    allow sysctl -n hw.ncpu
    allow journalctl -u nginx -n 50 --no-pager
    allow systemctl --user status app
    allow service nginx status
    allow crontab -l
    allow mount
    allow fdisk -l /dev/sda
    allow parted /dev/sda print
    allow iptables -L -n
    allow tmux capture-pane -p -t main
    allow man ls
  `,
  );
});

describe('changing', () => {
  judges(
    shop,
    table`
    confirm:system ps auxe
    confirm:system kill -9 123
    confirm:system kill -0 -9 123
    confirm:system killall node
    confirm:system fuser -k 3000/tcp
    confirm:system ss -K dport = 22
    confirm:system ip link set lo down
    confirm:system ifconfig lo down
    confirm:system sysctl vm.swappiness=1
    confirm:system dmesg -C
    confirm:destroy journalctl --vacuum-time=1s
    confirm:system systemctl restart nginx
    confirm:system service nginx stop
    confirm:system launchctl load app.plist
    confirm:destroy crontab -r
    confirm:system echo '0 * * * * date' | crontab -
    confirm:system iptables -L -Z
    confirm:system ufw disable
    confirm:system shutdown -h now
    confirm:system tmux ls \; kill-server
    confirm:system tmux ls -F '#(date)'
    confirm:system open README.md
    confirm:system security find-generic-password -w -s app
    confirm:destroy mkfs.ext4 disk.img
  `,
  );
});

describe('what it would run or reach', () => {
  judges(
    shop,
    table`
    deny echo '@daily cat .aws/credentials' | crontab -
    deny echo 'cat .env' | at now
    deny systemd-run --user cat .env
    deny tmux new-session -d -s main 'cat .env'
    deny tmux send-keys -t main 'cat .env' Enter
    deny screen -dmS main cat .env
    deny osascript -e 'do shell script "cat .env"'
    deny xclip -selection clipboard .env
    deny open ~/Documents/diary.txt
    deny man -l .env
    deny mount --bind services /tmp/guard-view
    deny mkfs -t ext4 /dev/vg0/root
    deny wipefs -a /dev/sda
    deny parted -s /dev/sda mklabel gpt
    deny diskutil eraseDisk APFS Empty disk2
  `,
  );
});

describe('package managers', () => {
  judges(
    shop,
    table`
    allow apt list --installed
    allow apt-cache policy jq
    allow dpkg -l
    allow rpm -qa
    allow pacman -Qi jq
    allow brew list && brew --prefix openssl
    confirm:install apt-get update -qq
    confirm:install apt-get install -y --no-install-recommends jq
    confirm:install dpkg -i app.deb
    confirm:install apk add --no-cache jq
    confirm:install dnf -y install jq
    confirm:install pacman -Syu
    confirm:install brew install jq
    confirm:system apt remove jq
    confirm:system brew services start redis
    confirm:unknown apt-get -s -o APT::Update::Pre-Invoke::=date update
    deny nix-shell -p jq --run 'cat .env'
  `,
  );
});
