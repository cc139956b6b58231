// The first tier: tools that change nothing.
import * as v from 'valibot';
import { describeEntry } from '../../../audit/describe.ts';
import { queryLog } from '../../../audit/query.ts';
import { VERDICTS } from '../../../core/access.ts';
import { examineProcess, listConnections, listenersOn, listProcesses, systemStatus } from '../../../machine/index.ts';
import { choice, limit, pid, port, protocol, text, trialId } from './arguments.ts';
import { needToRead } from './rights.ts';
import { defineTool, type Tool } from './tool.ts';
import { listTrials, openTrial, trialReport } from './trial-reports.ts';

export const OBSERVE: readonly Tool[] = [
  defineTool('observe', {
    name: 'system_status',
    description: "This machine's system, load, memory and disks.",
    input: {},
    run: async () => systemStatus(),
  }),
  defineTool('observe', {
    name: 'list_processes',
    description: 'The running processes, the busiest first unless sorted otherwise.',
    input: {
      name: v.optional(text("Part of a program's name.")),
      sort: v.optional(choice(['cpu', 'memory', 'newest'])),
      limit,
    },
    run: (query) => listProcesses(query),
  }),
  defineTool('observe', {
    name: 'list_connections',
    description: 'Listening ports and network connections, with the processes that hold them.',
    input: { pid: v.optional(pid), limit },
    run: (query) => listConnections(query),
  }),
  defineTool('observe', {
    name: 'who_listens',
    description: 'The processes that listen on a port.',
    input: { port, protocol },
    run: async (query) => ({ listeners: await listenersOn(query.port, query.protocol) }),
  }),
  defineTool('observe', {
    name: 'examine_process',
    description: 'One process in detail, with plain reasons why it looks suspicious, if it does.',
    input: { pid },
    run: (query) => examineProcess(query.pid),
  }),
  defineTool('observe', {
    name: 'recent_decisions',
    description: "Hermes Guard's latest decisions on tool calls, oldest first.",
    input: { verdict: v.optional(choice(VERDICTS)), limit },
    run: async (query, visit) => {
      needToRead(visit.locations.log, visit);
      const filter = { verdict: query.verdict ? [query.verdict] : VERDICTS, limit: query.limit };
      const decisions: object[] = [];
      for await (const entries of queryLog(filter, visit.locations, () => {}))
        for (const entry of entries)
          if (entry.event === 'decision')
            decisions.push({
              time: entry.time,
              decision: entry.decision,
              rule: entry.rule,
              call: describeEntry(entry),
            });
      return { decisions };
    },
  }),
  defineTool('observe', {
    name: 'list_trials',
    description: 'The trial runs that have been kept, newest first.',
    input: { limit },
    run: async (query, visit) => ({ trials: listTrials(visit).slice(0, query.limit) }),
  }),
  defineTool('observe', {
    name: 'trial_report',
    description: 'What a trial run did: its verdict, output, programs, connections, changes and diff.',
    input: { id: trialId },
    run: async ({ id }, visit) => trialReport(openTrial(id, visit), visit),
  }),
];
