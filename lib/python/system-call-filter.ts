/**
 * System calls that the code may not make, with their numbers on x64 and arm64. The first six would hold memory that
 * no process is charged for. The others open large parts of the kernel, and no data script needs them.
 */
const refused = {
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  shmget: [29, 194],
  msgget: [68, 186],
  mount: [165, 40],
  fsopen: [430, 430],
  unshare: [272, 97],
  ptrace: [101, 117],
  bpf: [321, 280],
  io_uring_setup: [425, 425],
  add_key: [248, 217],
  keyctl: [250, 219],
} as const;

const architectures: Partial<Record<NodeJS.Architecture, { auditCode: number; column: 0 | 1 }>> = {
  x64: { auditCode: 0xc000003e, column: 0 },
  arm64: { auditCode: 0xc00000b7, column: 1 },
};

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [ALLOW, FAIL_WITH_EPERM] = [0x7fff0000, 0x00050001];
const X32_CALLS = 0x40000000;

/** A seccomp program in classic BPF, as `bwrap --seccomp` reads it. Nothing on a processor that we have no numbers for. */
export function systemCallFilter(): Buffer | undefined {
  const architecture = architectures[process.arch];
  if (!architecture) return undefined;
  const refuse = [RETURN, 0, 0, FAIL_WITH_EPERM];
  // Each is [operation, instructions to skip if true, to skip if false, operand].
  const program = [
    [LOAD, 0, 0, 4],
    [IF_EQUAL, 1, 0, architecture.auditCode],
    refuse,
    [LOAD, 0, 0, 0],
    [IF_AT_LEAST, 0, 1, X32_CALLS],
    refuse,
    ...Object.values(refused).flatMap((numbers) => [[IF_EQUAL, 0, 1, numbers[architecture.column]], refuse]),
    [RETURN, 0, 0, ALLOW],
  ];
  const words = program.flatMap(([code = 0, yes = 0, no = 0, operand = 0]) => [
    code | (yes << 16) | (no << 24),
    operand,
  ]);
  return Buffer.from(Uint32Array.from(words).buffer);
}
