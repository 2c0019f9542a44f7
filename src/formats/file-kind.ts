/** What people pass by mistake, by how it starts. */
const OTHER_FILES: ReadonlyArray<readonly [start: string, description: string]> = [
  ["\x89PNG", "a PNG image"],
  ["\x1f\x8b", "gzip data. Decompress it first"],
  ["PK\x03\x04", "a zip archive. Extract the model first"],
  ["version https://git-lfs", 'a Git LFS pointer. Run "git lfs pull" to fetch the model'],
  ["<", "a web page or XML. Download the raw file instead"],
  ["{", "JSON or SNBT text. Save it as binary"],
  ["VOX ", "a MagicaVoxel model"],
];

export function describeOtherFile(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  return OTHER_FILES.find(([otherStart]) => start.startsWith(otherStart))?.[1];
}

export function checkBytes(bytes: Uint8Array, reader: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return bytes;
  throw new TypeError(`${reader} takes the file's bytes as a Uint8Array. Wrap an ArrayBuffer: new Uint8Array(buffer)`);
}
