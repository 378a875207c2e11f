import { File as Hdf5File, ready } from "h5wasm";
import lzfPlugin from "h5wasm-plugins/plugins/libH5Zlzf.so?inline";
import { CelldialError } from "../../errors.ts";
import { seekable } from "../bytes.ts";
import type { InputFile, ReadAt } from "../file.ts";

const BLOCK_BYTES = 1 << 20;

const library = ready.then((module) => {
  module.activate_throwing_error_handler();
  // anndata up to 0.7 compressed with LZF, which HDF5 itself lacks.
  const [folder] = module.get_plugin_search_paths();
  module.FS.mkdirTree(folder);
  module.FS.writeFile(
    `${folder}/libH5Zlzf.so`,
    Uint8Array.from(atob(lzfPlugin.split(",")[1]), (byte) => byte.charCodeAt(0)),
  );
  return module;
});

/** HDF5 makes thousands of small reads, and in a browser each is slow. */
function buffered(readAt: ReadAt): ReadAt {
  let [start, block]: [number, Uint8Array] = [0, new Uint8Array()];
  return (position, length) => {
    if (position < start || position + length > start + block.length)
      [start, block] = [position, readAt(position, Math.max(length, BLOCK_BYTES))];
    return block.subarray(position - start, position - start + length);
  };
}

let opened = 0;

/** Runs `read` on an HDF5 file, which is fetched slice by slice as the library asks for it. */
export async function withHdf5<Result>(input: InputFile, read: (file: Hdf5File) => Result): Promise<Result> {
  const [{ FS }, { readAt, size }] = await Promise.all([library, seekable(input)]);
  // HDF5 would mistake a file for an earlier one of the same name.
  const path = `/input-${++opened}`;
  const sliceAt = buffered(readAt);
  FS.writeFile(path, "");
  const { node } = FS.lookupPath(path, {}) as unknown as { node: { usedBytes: number; stream_ops: object } };
  node.usedBytes = size;
  node.stream_ops = {
    ...node.stream_ops,
    read(_: unknown, memory: Int8Array, offset: number, length: number, position: number): number {
      const bytes = sliceAt(position, length);
      memory.set(bytes, offset);
      return bytes.length;
    },
  };
  let file: Hdf5File | undefined;
  try {
    file = new Hdf5File(path, "r");
    return read(file);
  } catch (error) {
    if (!(error instanceof Error) || error instanceof CelldialError) throw error;
    const cause = /required filter|can't find plugin/.test(error.message)
      ? "uses a compression that celldial lacks. Save it with gzip compression"
      : "is damaged or cut short. Copy or download it again";
    throw new CelldialError("malformed-file", `The HDF5 file ${cause}.`);
  } finally {
    if (file && file.file_id >= 0) file.close();
    FS.unlink(path);
  }
}
