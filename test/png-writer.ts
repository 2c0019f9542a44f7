import { crc32, deflateSync } from "node:zlib";

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const [length, sum] = [body.length - 4, crc32(body)].map((value) =>
    Buffer.from(value.toString(16).padStart(8, "0"), "hex"),
  );
  return Buffer.concat([length, body, sum]);
}

/** A picture whose rows are all `row`, in the file's own bytes. `more` are further chunks by type, such as PLTE. */
export function png({ width = 1, height = 1, depth = 8, colorType = 2, row, more = {} }) {
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", [0, 0, width >> 8, width, 0, 0, height >> 8, height, depth, colorType, 0, 0, 0]),
    ...Object.entries(more).map(([type, data]) => chunk(type, data)),
    chunk(
      "IDAT",
      deflateSync(
        Buffer.from(
          Array(height)
            .fill([0, ...row])
            .flat(),
        ),
      ),
    ),
    chunk("IEND", []),
  ]);
}
