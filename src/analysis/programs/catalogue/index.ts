import { type Programs, type ProgramTable, tableOf } from '../entry.ts';
import { ARCHIVES } from './archives.ts';
import { BUILD_TOOLS } from './build-tools.ts';
import { CRYPTO } from './crypto.ts';
import { EDITING } from './editing.ts';
import { FACTS } from './facts.ts';
import { FILES } from './files.ts';
import { GIT } from './git.ts';
import { GO_AND_RUST } from './go-rust.ts';
import { GUARD } from './guard.ts';
import { INTERPRETERS } from './interpreters.ts';
import { JAVASCRIPT_PACKAGES } from './javascript-packages.ts';
import { JAVASCRIPT_TOOLS } from './javascript-tools.ts';
import { OTHER_LANGUAGES } from './other-languages.ts';
import { PYTHON_PACKAGES } from './python-packages.ts';
import { PYTHON_TOOLS } from './python-tools.ts';
import { SCRIPTED } from './scripted.ts';
import { SHELL } from './shell.ts';
import { TEXT } from './text.ts';
import { VIEWING } from './viewing.ts';

export const GROUPS: readonly Programs[] = [
  ARCHIVES,
  BUILD_TOOLS,
  CRYPTO,
  EDITING,
  FACTS,
  FILES,
  GIT,
  GO_AND_RUST,
  GUARD,
  INTERPRETERS,
  JAVASCRIPT_PACKAGES,
  JAVASCRIPT_TOOLS,
  OTHER_LANGUAGES,
  PYTHON_PACKAGES,
  PYTHON_TOOLS,
  SCRIPTED,
  SHELL,
  TEXT,
  VIEWING,
];

export const CATALOGUE: ProgramTable = tableOf(...GROUPS);
