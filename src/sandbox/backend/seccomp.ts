// The system calls that get past namespaces: typing into the terminal that started the command, and the keyring.

/** One way of calling the kernel, with its numbers. */
interface Abi {
  readonly audit: number;
  readonly ioctl: number;
  /** `request_key` and `keyctl` follow it. */
  readonly addKey: number;
}

export interface Processor {
  readonly prctl: number;
  /** 32-bit programs call the kernel by other numbers. */
  readonly abis: readonly Abi[];
}

export const PROCESSORS: Readonly<Record<string, Processor>> = {
  x64: {
    prctl: 157,
    abis: [
      { audit: 0xc000003e, ioctl: 16, addKey: 248 },
      { audit: 0x40000003, ioctl: 54, addKey: 286 },
    ],
  },
  arm64: {
    prctl: 167,
    abis: [
      { audit: 0xc00000b7, ioctl: 29, addKey: 217 },
      { audit: 0x40000028, ioctl: 54, addKey: 309 },
    ],
  },
};

type Instruction = readonly [code: number, skipIfTrue: number, skipIfFalse: number, value: number];

const FIELD = { call: 0, abi: 4, secondArgument: 24 } as const;
const TIOCSTI = 0x5412;
const TIOCLINUX = 0x541c;
const FIRST_X32_CALL = 0x40000000;
const EQUALS = 0x15;
const AT_LEAST = 0x35;
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
/** Fails with EPERM. */
const REFUSE: Instruction = [0x06, 0, 0, 0x00050001];

function load(field: keyof typeof FIELD): Instruction {
  return [0x20, 0, 0, FIELD[field]];
}

function when(test: number, value: number, ...then: Instruction[]): Instruction[] {
  return [[test, 0, then.length, value], ...then];
}

function rulesFor({ ioctl, addKey }: Abi): Instruction[] {
  const typing = [TIOCSTI, TIOCLINUX].flatMap((request) => when(EQUALS, request, REFUSE));
  return [
    load('call'),
    ...when(AT_LEAST, FIRST_X32_CALL, REFUSE),
    ...[addKey, addKey + 1, addKey + 2].flatMap((call) => when(EQUALS, call, REFUSE)),
    ...when(EQUALS, ioctl, load('secondArgument'), ...typing),
    ALLOW,
  ];
}

/** A classic BPF program, as the kernel takes it. */
export function seccompFilter({ abis }: Processor): Buffer {
  const program = [load('abi'), ...abis.flatMap((abi) => when(EQUALS, abi.audit, ...rulesFor(abi))), REFUSE];
  return Buffer.concat(
    program.map(([code, skipIfTrue, skipIfFalse, value]) => {
      const bytes = Buffer.from([code, 0, skipIfTrue, skipIfFalse, 0, 0, 0, 0]);
      bytes.writeUInt32LE(value, 4);
      return bytes;
    }),
  );
}
