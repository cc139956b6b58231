import type { Access } from '../core/access.ts';
import type { PolicyParts } from '../policy/policy.ts';
import { checkObjections } from './checks/checks.ts';
import { lookalikeObjections } from './lookalike-hosts.ts';
import type { Objection, Screening } from './objection.ts';
import { watcherObjections } from './review/objection.ts';
import { objectToMaskWrites } from './secrets/mask-writes.ts';
import { objectToSending } from './secrets/sending.ts';
import { maySend, mayWriteMask } from './secrets/suspects.ts';
import { screenTaint } from './taint.ts';
import { objectToUnhookedText } from './unhooked-text.ts';

/** What it throws denies the call. */
type Screen = (screening: Screening) => readonly Objection[];

interface Entry {
  readonly applies: (parts: PolicyParts, screening: Screening) => boolean;
  readonly screen: Screen;
}

const SCREENS: readonly Entry[] = [
  {
    applies: ({ screen }, { accesses }) => screen.lookalikeHosts && accesses.some(({ type }) => type === 'network'),
    screen: lookalikeObjections,
  },
  { applies: ({ screen }, screening) => screen.secrets && maySend(screening), screen: objectToSending },
  { applies: ({ screen }, screening) => screen.secrets && mayWriteMask(screening), screen: objectToMaskWrites },
  { applies: (_, { accesses }) => accesses.some(changesMarkdown), screen: objectToUnhookedText },
  { applies: ({ screen }) => screen.instructions === 'confirm', screen: screenTaint },
  { applies: ({ checks }) => checks !== undefined, screen: checkObjections },
  { applies: (_, { call }) => call.opinion !== undefined, screen: watcherObjections },
];

export function objectionsTo(screening: Screening): Objection[] {
  return SCREENS.flatMap(({ applies, screen }) =>
    applies(screening.policy.parts, screening) ? screen(screening) : [],
  );
}

function changesMarkdown(access: Access): boolean {
  return (
    access.type === 'file' && access.action !== 'read' && /\.md$/im.test(`${access.path.spelt}\n${access.path.real}`)
  );
}
