// Preloaded into the command. It counts the calls that change something, and brings a fault about before one of them.
// FAULT is `kill:N`, `fill:N` (the disk under HOME), `SIGNAL:N`, or `list`, which writes the calls to FAULT_LOG.
const fs = require('node:fs');
const childProcess = require('node:child_process');
const { promisify } = require('node:util');

const [fault, at] = process.env.FAULT.split(':');
const { appendFileSync, statfsSync } = fs;
const TMPFS = 0x01021994;
let count = 0;
let isBusy = false;

function fill() {
  const { type, blocks, bsize } = statfsSync(process.env.HOME);
  if (type !== TMPFS || blocks * bsize > 64 << 20) throw new Error('Only a small tmpfs may be filled.');
  try {
    appendFileSync(`${process.env.HOME}/filler`, Buffer.alloc(blocks * bsize));
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}

function before(name, args) {
  if (isBusy) return;
  isBusy = true;
  count += 1;
  const words = args.flat().filter((arg) => typeof arg === 'string');
  if (fault === 'list') appendFileSync(process.env.FAULT_LOG, `${JSON.stringify([name, ...words].join(' '))}\n`);
  else if (count === Number(at) && fault === 'fill') fill();
  else if (count === Number(at)) process.kill(process.pid, fault === 'kill' ? 'SIGKILL' : fault);
  isBusy = false;
}

function watch(module, names) {
  for (const name of names) {
    const counted =
      (original) =>
      (...args) => {
        before(name, args);
        return original(...args);
      };
    const promised = module[name][promisify.custom];
    module[name] = counted(module[name]);
    if (promised) module[name][promisify.custom] = counted(promised);
  }
}

const CHANGES = ['rename', 'rm', 'mkdir', 'writeFile', 'copyFile', 'cp', 'link', 'symlink'];
watch(
  fs,
  CHANGES.map((name) => `${name}Sync`),
);
watch(fs.promises, CHANGES);
watch(childProcess, ['spawn', 'spawnSync', 'execFile', 'execFileSync']);
