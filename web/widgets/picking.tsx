import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { PickedFile } from "../worker/worker.ts";

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ blob, name: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: PickedFile[] = [];
  // A reader gives a folder's entries a batch at a time, and then an empty batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}

const picked = (blob: File): PickedFile => ({ blob, name: blob.webkitRelativePath || blob.name });

const byName = (files: PickedFile[]): PickedFile[] => files.sort((a, b) => (a.name < b.name ? -1 : 1));

export async function droppedFiles({ items }: DataTransfer): Promise<PickedFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [picked(file)] : [];
  });
  return byName((await Promise.all(found)).flat());
}

interface PickerProps {
  label: string;
  folder?: boolean;
  primary?: boolean;
  onPick(files: PickedFile[]): void;
}

export function FilePicker({ label, folder, primary, onPick }: PickerProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onPick(byName([...(currentTarget.files ?? [])].map(picked)));
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" class={primary ? "primary" : ""} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label={label}
        onChange={pick}
        {...(folder && { webkitdirectory: true })}
      />
    </>
  );
}
