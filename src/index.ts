import { type LocationOptions, locate } from './core/locations.ts';
import { Judge } from './gate/judge.ts';
import { type Report, reportOf } from './gate/report.ts';
import { checkRequest, type Request } from './gate/request.ts';

export type { Action, Kind, Verdict } from './core/access.ts';
export type { AccessReport } from './gate/report.ts';
export type { LocationOptions as GuardOptions, Report, Request };

export interface Guard {
  /** A dry run, as `guard check` makes it: nothing is logged and no grant is used up. It never throws. */
  check(request: Request): Report;
}

/** A guard on the policy and grants in the usual places, or in those given. It follows changes to them. */
export function createGuard(options: LocationOptions = {}): Guard {
  const judge = new Judge(locate(options));
  return { check: (request) => reportOf(checkRequest(judge, () => request)) };
}
