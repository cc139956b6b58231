import { byName } from '../../../core/program-format.ts';
import type { ProgramEntry, Programs } from '../entry.ts';
import { ADMINISTRATION } from './administration.ts';
import { AGENTS } from './agents.ts';
import { ARCHIVES } from './archives.ts';
import { BUILD_TOOLS } from './build-tools.ts';
import { CLOUD } from './cloud.ts';
import { CODE_CHECKS } from './code-checks.ts';
import { CODE_SEARCH } from './code-search.ts';
import { CONTAINERS } from './containers.ts';
import { CRYPTO } from './crypto.ts';
import { DATABASES } from './databases.ts';
import { DEPLOYMENT } from './deployment.ts';
import { DESKTOP } from './desktop.ts';
import { EDITING } from './editing.ts';
import { FACTS } from './facts.ts';
import { FILES } from './files.ts';
import { GIT } from './git/index.ts';
import { GO_AND_RUST } from './go-rust.ts';
import { GUARD } from './guard.ts';
import { HERMES } from './hermes.ts';
import { HTTP } from './http.ts';
import { INTERPRETERS } from './interpreters.ts';
import { JAVASCRIPT_PACKAGES } from './javascript-packages.ts';
import { JAVASCRIPT_TOOLS } from './javascript-tools.ts';
import { KUBERNETES } from './kubernetes.ts';
import { MACHINE } from './machine.ts';
import { MEDIA } from './media.ts';
import { OS_PACKAGES } from './os-packages.ts';
import { OTHER_LANGUAGES } from './other-languages.ts';
import { PYTHON_PACKAGES } from './python-packages.ts';
import { PYTHON_TOOLS } from './python-tools.ts';
import { REMOTE } from './remote.ts';
import { SCRIPTED } from './scripted.ts';
import { SEARCH } from './search.ts';
import { SERVICES } from './services.ts';
import { SHELL } from './shell.ts';
import { SOCKETS } from './sockets.ts';
import { TEXT } from './text.ts';
import { VIEWING } from './viewing.ts';
import { WRAPPERS } from './wrappers.ts';

export const GROUPS: readonly Programs[] = [
  ADMINISTRATION,
  AGENTS,
  ARCHIVES,
  BUILD_TOOLS,
  CLOUD,
  CODE_CHECKS,
  CODE_SEARCH,
  CONTAINERS,
  CRYPTO,
  DATABASES,
  DEPLOYMENT,
  DESKTOP,
  EDITING,
  FACTS,
  FILES,
  GIT,
  GO_AND_RUST,
  GUARD,
  HERMES,
  HTTP,
  INTERPRETERS,
  JAVASCRIPT_PACKAGES,
  JAVASCRIPT_TOOLS,
  KUBERNETES,
  MACHINE,
  MEDIA,
  OS_PACKAGES,
  OTHER_LANGUAGES,
  PYTHON_PACKAGES,
  PYTHON_TOOLS,
  REMOTE,
  SCRIPTED,
  SERVICES,
  SEARCH,
  SHELL,
  SOCKETS,
  TEXT,
  VIEWING,
  WRAPPERS,
];

export const CATALOGUE: ReadonlyMap<string, ProgramEntry> = byName(...GROUPS);
