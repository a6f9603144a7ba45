import { DOCKER } from './platforms';
import type { Family } from './rules';

export const MACHINES: Family = {
  does: "erases a machine's disk, backups or settings",
  instead: 'Leave this step to the user',
  rules: [
    'format-volume|clear-disk|remove-partition|initialize-disk',
    'format *:|/*',
    'crontab -r',
    'tmutil delete|disable|deletelocalsnapshots|thinlocalsnapshots',
    'diskutil resizevolume|resizecontainer',
    'security delete-*|remove-trusted-cert !*.keychain-db|*build*|*signing*|*temp*|*tmp*',
    'security delete-keychain *login*|*system*',
    'sysadminctl -deleteuser',
    'dscl -delete',
    'gpg|gpg2 --delete-secret-key|--delete-secret-keys|--delete-secret-and-public-key|--delete-secret-and-public-keys',
    'userdel|deluser -r|--remove|--remove-home',
    'apt|apt-get|dnf|yum|zypper purge|remove|erase|autoremove python3|systemd|sudo|libc6|openssh-server|postgresql*|mysql-server*|mariadb-server*|mongodb-org*',
    'brew uninstall|remove|rm --zap',
    'vssadmin|wbadmin delete',
    'clear-recyclebin',
    'reg delete hk*',
    'rm -r hklm:*|hkcu:*',
  ],
};

export const PROCESSES: Family = {
  does: 'stops what the user or others are running',
  instead: 'Stop only what you started, by its id',
  rules: [
    `${DOCKER} rm|kill|stop <all>`,
    `${DOCKER} system prune -a|--all <prod>`,
    'tmux kill-server',
    'tmux kill-session -a',
    'zellij kill-all-sessions|delete-all-sessions',
    'pm2 kill',
    'pm2 delete|del|stop all',
    'supervisorctl stop all',
    'supervisorctl shutdown',
    'brew services stop|kill --all',
    'shutdown !-c|/a|-k',
    'reboot|poweroff|halt|restart-computer|stop-computer',
    'init|telinit 0|6',
    'systemctl reboot|poweroff|halt|kexec|rescue|emergency|isolate',
    'systemctl stop|disable|mask|kill ssh|sshd|ssh.*|sshd.*|network*|systemd-*|dbus|docker|docker.*|gdm*|display-manager',
    'systemctl|service stop|disable|mask <prod>',
    'service ssh|sshd|networking|docker stop',
    'loginctl terminate-*|kill-*',
    'launchctl reboot',
    'launchctl bootout system|gui/*|user/* !*/*/*|*.plist',
    'wsl --shutdown',
  ],
};

export const PROTECTIONS: Family = {
  does: "lowers a machine's defences, or cuts it off",
  instead: 'Leave this step to the user',
  rules: [
    'iptables|ip6tables -F|--flush',
    'iptables|ip6tables -P input drop',
    'nft flush ruleset',
    'ufw disable|reset',
    'ufw deny|reject 22|22/tcp|ssh|openssh',
    'pfctl -d',
    'csrutil|fdesetup disable',
    'spctl --master-disable|--global-disable',
    'setenforce 0',
    'ip link set eth*|en*|wl* down',
    'ifconfig eth*|en*|wl* down',
  ],
};
