// Everything here happens in namespaces that the test made, to processes and files that it made.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeEntry } from '../../src/audit/describe.ts';
import { parseEntry } from '../../src/audit/entry.ts';
import { type Home, makeHome } from '../support/home.ts';
import { startNamespace } from './namespace.ts';

/** A parent and a worker that share a TCP and a UDP port. */
const SERVER = `import os, socket, time
tcp = socket.create_server(("::", 8080), family=socket.AF_INET6)
udp = socket.socket(type=socket.SOCK_DGRAM)
udp.bind(("127.0.0.1", 8080))
if os.fork():
    open("ready", "w")
time.sleep(600)`;

let home: Home;
let box: ReturnType<typeof startNamespace>;
const stateOf = (pid: number) => box.sh(`ps -o state= -p ${pid} || echo gone`);

describe.runIf(process.platform === 'linux')('in a machine of its own', () => {
  beforeAll(() => {
    home = makeHome({ files: { 'server.py': SERVER } });
    home.write({ '~/Downloads/': '', '~/other-disk/': '' });
    box = startNamespace(home);
  });
  afterAll(async () => {
    await box.stop();
    home.remove();
  });

  it('shows who listens, and closes a port that workers share', async () => {
    const pid = await box.start('exec python3 server.py', 'python3');
    await box.until('[ -e ready ]');
    const listeners = await box.call('listenersOn', 8080);
    expect(listeners).toMatchObject([
      { protocol: 'tcp', local_address: '::', processes: [{ pid, name: 'python3' }, { name: 'python3' }] },
      { protocol: 'udp', local_address: '127.0.0.1', state: 'listening' },
    ]);
    expect(await box.call('listenersOn', 8080, 'UDP')).toHaveLength(1);
    expect(await box.call('listConnections', { pid, limit: 1 })).toEqual({ total: 2, connections: [listeners[0]] });
    expect(await box.call('portableSockets')).toMatchObject([{ state: 'listening', local_port: 8080 }]);
    expect(await box.call('listProcesses', { name: 'PYTHON', sort: 'newest' })).toMatchObject({
      total: 2,
      processes: [{ parent: pid }, { pid, command: expect.stringMatching(/python3 server.py$/), user: 'root' }],
    });
    const status = await box.call('systemStatus');
    expect(status).toMatchObject({ listeners: 2, connections: 0 });
    expect(status.memory.total_bytes).toBeGreaterThan(status.memory.available_bytes);

    const plan = await box.plan({ action: 'close_port', port: 8080 });
    expect(plan.reversible).toBe(false);
    expect(plan.preview).toContain('Listens on: tcp [::]:8080, udp 127.0.0.1:8080.');
    expect((await box.call('carryOut', plan)).done).toMatch(
      /^Ended python3 .*, python3 .* Nothing listens on port 8080/,
    );
    expect((await box.plan(plan.request)).refusal).toBe('nothing listens on port 8080');
  });

  it('says why a process looks suspicious', async () => {
    const odd = await box.start('cp /bin/sleep ~/Downloads/x; exec -a "[kworker/0:1]" ~/Downloads/x 600', 'x');
    await box.sh('rm ~/Downloads/x');
    expect((await box.call('examineProcess', odd)).reasons).toEqual([
      expect.stringContaining('deleted after it started'),
      expect.stringContaining('download folder'),
      expect.stringContaining('named like a kernel thread'),
    ]);
    const plain = await box.start('exec sleep 600');
    expect(await box.call('examineProcess', plain)).toMatchObject({ folder: home.workspace, reasons: [] });
  });

  it('suspends a process, and lets only a person resume it', async () => {
    const pid = await box.start('exec sleep 600');
    const { undo } = await box.act({ action: 'suspend', pid });
    await box.until(`grep -q stopped /proc/${pid}/status`);
    expect((await box.plan({ action: 'suspend', pid })).refusal).toContain('already suspended');
    expect(await box.guard('undo')).toContain(`suspended sleep (${pid})`);
    await expect(box.sh(`HERMES_GUARD_AGENT=1 "$NODE" "$GUARD" ${undo.slice(6)}`)).rejects.toThrow('not for the agent');
    expect(home.check('terminal', { command: undo })).toMatchObject({ decision: 'deny' });
    expect(home.guard(...undo.split(' ').slice(1)).stderr).toContain('another container or namespace');
    expect(await box.guard(undo)).toBe(`Resumed sleep (${pid}).`);
    expect(await stateOf(pid)).toMatch(/^[SR]$/);
    const entry = parseEntry(readFileSync(home.locations.log, 'utf8'));
    expect(entry && describeEntry(entry)).toContain(`suspend sleep (${pid})  undone`);
  });

  it('does nothing that it cannot record', async () => {
    const pid = await box.start('exec sleep 600');
    await box.sh('mkdir -p ~/.hermes/guard/undo; mount -t tmpfs -o ro none ~/.hermes/guard/undo');
    await expect(box.act({ action: 'suspend', pid })).rejects.toThrow('cannot record how to undo it');
    await box.sh('umount ~/.hermes/guard/undo');
    expect(await stateOf(pid)).toBe('S');
  });

  it('kills a process that ignores SIGTERM, and spares a later one with its id', async () => {
    const pid = await box.start('trap "" TERM; exec sleep 600');
    const { start_id } = await box.call('examineProcess', pid);
    const plan = await box.plan({ action: 'kill', pid, start_id });
    const unbound = await box.plan({ action: 'kill', pid });
    expect(await box.call('carryOut', plan)).toEqual({ done: `Ended sleep (${pid}), which took SIGKILL.` });

    await box.until(`[ ! -e /proc/${pid} ]`);
    const reuse = `echo ${pid - 1} >/proc/sys/kernel/ns_last_pid; sleep 600 </dev/null &>/dev/null & echo $!`;
    expect(Number(await box.sh(reuse))).toBe(pid);
    await expect(box.call('carryOut', plan)).rejects.toThrow('now belongs to another process');
    await expect(box.call('carryOut', unbound)).rejects.toThrow('changed since the preview');
    expect(await stateOf(pid)).toMatch(/^[SR]$/);
  });

  it('refuses init, Guard, Hermes and the host that asks, also after approval', async () => {
    const self = Number(await box.sh('echo $PPID'));
    const thread = Number(await box.sh(`ls /proc/${self}/task | grep -vx ${self} | head -1`));
    await box.call('serve', 7070);
    const client = await box.start('exec 3<>/dev/tcp/127.0.0.1/7070; exec sleep 600');
    const refusals = [
      [{ action: 'kill', pid: 1 }, 'is init'],
      [{ action: 'suspend', pid: self }, 'is Guard'],
      [{ action: 'kill', pid: thread }, 'there is no process'],
      [{ action: 'close_port', port: 7070 }, 'is Guard'],
      [{ action: 'kill', pid: client }, 'an agent host'],
    ] as const;
    for (const [request, reason] of refusals) await expect(box.act(request)).rejects.toThrow(reason);

    await box.sh('mkfifo go');
    const pid = await box.start('read <go; exec -a hermes sleep 600', 'bash');
    const plan = await box.plan({ action: 'kill', pid });
    expect(plan.refusal).toBeUndefined();
    await box.sh('echo >go');
    await box.until(`grep -q sleep /proc/${pid}/comm`);
    await expect(box.call('carryOut', plan)).rejects.toThrow('is Hermes');
  });

  it('blocks addresses in tables of its own, and lifts one at a time', async () => {
    await box.sh('nft add table inet theirs; ip address add 192.0.2.1/24 dev lo');
    const four = await box.act({ action: 'block_address', address: '::ffff:203.0.113.7' });
    const six = await box.act({ action: 'block_address', address: '2001:DB8:0::7' });
    expect(await box.sh('nft list ruleset')).toMatch(/ip saddr 203.0.113.7 drop.*ip6 daddr 2001:db8::7 drop/s);
    expect((await box.plan({ action: 'block_address', address: '203.0.113.7' })).refusal).toContain(four.undo);
    expect((await box.plan({ action: 'block_address', address: '192.0.2.9' })).refusal).toContain('own network');
    expect(await box.guard(four.undo)).toBe('Unblocked 203.0.113.7.');
    expect(await box.sh('nft list ruleset')).toMatch(/^(?!.*203.0.113.7).*theirs.*2001:db8::7/s);
    await box.sh('nft flush ruleset');
    expect(await box.guard(six.undo)).toBe('Unblocked 2001:db8::7.');
    expect(await box.sh('nft list ruleset')).toBe('');
  });

  it('quarantines a file, and puts it back without overwriting', async () => {
    const path = home.path('~/Downloads/odd\n$(name).sh');
    home.write({ [path]: 'payload' });
    const before = statSync(path);
    const { done, undo } = await box.act({ action: 'quarantine', path });
    expect(done).toContain('odd\\n$(name).sh');
    expect(existsSync(path)).toBe(false);
    expect(await box.sh('stat -c %a ~/.hermes/guard/undo/*/file')).toBe('400');

    home.write({ [path]: 'newer' });
    await expect(box.guard(undo)).rejects.toThrow('something else is now at');
    expect(readFileSync(path, 'utf8')).toBe('newer');
    await box.sh('rm -r ~/Downloads; ln -s ~/code ~/Downloads');
    await expect(box.guard(undo)).rejects.toThrow('now leads to');
    await box.sh('rm ~/Downloads');
    await box.guard(undo);
    expect(readFileSync(path, 'utf8')).toBe('payload');
    expect(statSync(path).mode).toBe(before.mode);
    expect(statSync(path).mtimeMs).toBeCloseTo(before.mtimeMs, 0);
  });

  it('quarantines across file systems, and only the file that was approved', async () => {
    await box.sh('mount -t tmpfs none ~/other-disk; echo one >~/other-disk/x');
    const request = { action: 'quarantine', path: '~/other-disk/x' };
    const plan = await box.plan(request);
    await box.sh('cd ~/other-disk; touch -r x stamp; echo two >x; touch -r stamp x; rm stamp');
    await expect(box.call('carryOut', plan)).rejects.toThrow('changed since the preview');
    const { undo } = await box.act(request);
    expect(await box.sh('ls ~/other-disk')).toBe('');
    await box.guard(undo);
    expect(await box.sh('cat ~/other-disk/x')).toBe('two');
    expect(await box.guard('undo --json')).toBe('[]');
  });
});
