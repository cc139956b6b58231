import { type Programs, type ProgramTable, tableOf } from '../entry.ts';
import { FILES } from './files.ts';
import { GIT } from './git.ts';
import { GUARD } from './guard.ts';
import { SHELL } from './shell.ts';

export const GROUPS: readonly Programs[] = [FILES, GIT, GUARD, SHELL];

export const CATALOGUE: ProgramTable = tableOf(...GROUPS);
