import { addBlock, firewallFault } from '../firewall.ts';
import { endpoint } from '../observe/socket.ts';
import { allSockets } from '../observe/sockets.ts';
import { findProcess, labelOf } from '../process-facts.ts';
import { undoCommand, whereabouts, worldOf } from '../undo/record.ts';
import { RecordStore } from '../undo/store.ts';
import { blockable, ownNetwork } from './protected-addresses.ts';
import type { RequestTo } from './request.ts';
import { listing, Refusal, type Site, type Step } from './step.ts';

export async function blockAddress(request: RequestTo<'block_address'>, site: Site): Promise<Step> {
  const address = blockable(request.address, ownNetwork());
  const fault = firewallFault();
  if (fault) throw new Refusal(fault);
  const store = new RecordStore(site.locations);
  const earlier = store
    .list()
    .records.find(
      (record) => record.action === 'block_address' && record.target === address && whereabouts(record) === 'here',
    );
  if (earlier) throw new Refusal(`${address} is already blocked; "${undoCommand(earlier.id)}" lifts that`);
  const cut = (await allSockets())
    .filter(({ peer_address }) => peer_address === address)
    .map(({ pids, peer_port }) => {
      const holders = pids.flatMap((pid) => findProcess(pid) ?? []).map(labelOf);
      return `${holders.join(' and ') || 'an unknown process'} to ${endpoint(address, peer_port)}`;
    });
  return {
    summary: `Block ${address}`,
    preview: [
      'Drops all packets to and from it, for every program on this machine, until the next restart.',
      ...(cut.length > 0 ? listing('Cuts', cut) : ['No connection to it is open now.']),
    ],
    identity: address,
    run: () => {
      const change = { action: 'block_address', target: address, ...worldOf('net') } as const;
      return { done: `Blocked ${address}.`, undo: store.recordThen(change, (id) => addBlock(id, address)) };
    },
  };
}
