import { type Programs, type ProgramTable, tableOf } from '../entry.ts';
import { FACTS } from './facts.ts';
import { FILES } from './files.ts';
import { GIT } from './git.ts';
import { GUARD } from './guard.ts';
import { SCRIPTED } from './scripted.ts';
import { SHELL } from './shell.ts';
import { TEXT } from './text.ts';
import { VIEWING } from './viewing.ts';

export const GROUPS: readonly Programs[] = [FACTS, FILES, GIT, GUARD, SCRIPTED, SHELL, TEXT, VIEWING];

export const CATALOGUE: ProgramTable = tableOf(...GROUPS);
