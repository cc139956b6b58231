// What the usual library functions of all the languages do with their arguments. `owner.name` wins over `name`.

export type Meaning =
  /** The roles of its first arguments. */
  | readonly FileRole[]
  /** The mode says whether it reads or writes. */
  | 'open'
  /** It takes a command line or a list of words, or several words. */
  | 'shell'
  /** It takes a program, then a list of words. */
  | 'spawn'
  /** It takes a program, then its words with the program's name first. */
  | 'execv'
  /** It runs a Python file. */
  | 'script'
  /** It lists the files that match a pattern. */
  | 'glob'
  | 'eval'
  | 'url'
  | 'chdir'
  /** Its arguments are only text, or names that it does not open. */
  | 'harmless';

export type FileRole = 'read' | 'write' | 'read-tree' | 'write-tree' | 'text';

const of = (owners: string, names: string): string =>
  owners
    .split(' ')
    .flatMap((owner) => names.split(' ').map((name) => `${owner}.${name}`))
    .join(' ');

/** An empty owner is a function that is called by its bare name, and `path` is a path object. */
const groups = (): readonly (readonly [Meaning, string])[] => [
  ['open', 'open openSync fopen sysopen File.new FileIO ZipFile'],
  [
    ['read'],
    `readFile readFileSync createReadStream readTextFile readTextFileSync readdir readdirSync Bun.file loadEnvFile
    read_text read_bytes read_file read_csv read_json read_table listdir scandir iterdir load_dotenv dotenv_values
    getline load_file slurp opendir file_get_contents readfile readLines io.lines
    ${of('File IO path', 'read readlines binread foreach')} ${of('Dir', 'entries children')}`,
  ],
  [
    ['write'],
    `writeFile writeFileSync appendFile appendFileSync createWriteStream writeTextFile writeTextFileSync write_text
    write_bytes write_file to_csv file_put_contents spew unlink unlinkSync rmdir rmdirSync mkdir mkdirSync makedirs
    mkdir_p touch truncate truncateSync chmod chmodSync chown symlink_to .patch hermes_tools.patch
    ${of('File IO Bun path', 'write binwrite delete')} ${of('os Deno', 'remove removeSync')} FileUtils.rm_f`,
  ],
  [['read', 'write'], `copyfile copy2 copyFile copyFileSync ${of('shutil FileUtils Copy', 'copy cp')}`],
  [['read', 'write'], `symlink symlinkSync linkSync ${of('os fs File', 'link')}`],
  [['read-tree', 'write'], 'copytree cpSync cp_r fs.cp'],
  [['read-tree'], 'archive.add archive.write'],
  [['write-tree'], 'rmtree rmSync rm_rf rm_r remove_tree rimraf rimrafSync .rm fs.rm promises.rm FileUtils.rm'],
  [
    ['write-tree', 'write'],
    `renameSync .rename ${of('os fs promises File Deno path', 'rename')} os.replace ${of('shutil FileUtils', 'move mv')}`,
  ],
  [['text', 'text', 'read'], 'search_files'],
  [['text', 'text', 'read-tree'], 'make_archive'],
  [
    'shell',
    `system popen Popen check_output check_call getoutput getstatusoutput create_subprocess_shell create_subprocess_exec
    execSync shell_exec passthru proc_open capture2 capture2e capture3 popen3 readpipe terminal os.execute execaCommand
    ${of('subprocess sp ', 'run call')} ${of('child_process cp childProcess shelljs Kernel', 'exec')} execAsync`,
  ],
  ['spawn', 'spawn spawnSync execFile execFileSync execa execaSync Deno.Command system2'],
  ['execv', 'execv execve execvp execvpe execl execlp posix_spawn posix_spawnp'],
  ['script', 'run_path execfile'],
  ['glob', 'glob iglob rglob globSync'],
  ['eval', '.eval .exec Function runInThisContext runInNewContext instance_eval'],
  ['url', `fetch urlopen urlretrieve ${of('requests httpx axios http https', 'get post put delete')}`],
  ['chdir', 'chdir'],
  [
    'harmless',
    `print println printf puts say echo die warn log info debug error warning write push append add has includes
    include? indexOf startsWith endsWith startswith endswith start_with? end_with? match test search replace replaceAll
    sub exists existsSync exist? file? isfile isdir is_file is_dir stat statSync basename fnmatch ignore_patterns
    Error Exception ValueError RuntimeError exit describe it toBe toEqual toContain assertEqual assertIn assertNotIn`,
  ],
];

let meanings: ReadonlyMap<string, Meaning> | undefined;

export function meaningOf(owner: string, name: string): Meaning | undefined {
  meanings ??= new Map(
    groups().flatMap(([meaning, names]) => names.split(/\s+/).map((each) => [each, meaning] as const)),
  );
  return meanings.get(`${owner}.${name}`) ?? meanings.get(name);
}
