// Which files are taken to hold credentials. A denied diary is private, but its words are no secrets to mask.
import { basename, dirname } from 'node:path';

const ENV_FILE = /^\.env|\.env$|^\.dev\.vars/i;
const CREDENTIAL_FILE =
  /secret|credential|token|passw|oauth|api-?key|kubeconfig|(?:^|[._-])(?:auth|keys?|creds|pem)(?:[._-]|$)/i;
const CREDENTIAL_STORE = /^id_[^.]+$|^[._](?:netrc|npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|s3cfg)$/;
const CREDENTIAL_FOLDER =
  /\/(?:\.?(?:secrets?|credentials?|creds|keys|certs)|mcp-tokens|\.(?:env|ssh|aws|kube))(?:\/|$)/i;
const SETTINGS_FILE = /\.(?:json|ya?ml|toml|ini|cfg|conf|cnf|properties|tfvars|tfstate)$/i;
const CODE_OR_DATA = /\.(?:pub|md|[cm]?[jt]sx?|pyc?|go|rs|java|html|gpg|db|sqlite|pdf|png|jpe?g|zip|gz)$/i;

/** From the likeliest to hold credentials to the least. */
const SIGNS: readonly ((name: string, folder: string) => boolean)[] = [
  (name) => ENV_FILE.test(name),
  (name) => CREDENTIAL_FILE.test(name) || CREDENTIAL_STORE.test(name),
  (_, folder) => CREDENTIAL_FOLDER.test(folder),
  (name) => SETTINGS_FILE.test(name),
];

/** The rank of a file that may hold any settings at all. */
export const MERE_SETTINGS = SIGNS.length - 1;

/** The lower, the likelier that the file holds credentials. Undefined when nothing suggests it. */
export function credentialRank(path: string): number | undefined {
  const [name, folder] = [basename(path), dirname(path)];
  const rank = CODE_OR_DATA.test(name) ? -1 : SIGNS.findIndex((shows) => shows(name, folder));
  return rank < 0 ? undefined : rank;
}
