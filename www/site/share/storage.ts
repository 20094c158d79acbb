/** Keeps pasted and dropped data in this browser, so that it survives a reload. */
import { get, set } from "idb-keyval";
import type { OwnFiles } from "../../elements/shared/files.ts";
import type { Widget } from "../../elements/shared/widget.ts";
import { announce } from "./announce.ts";

export async function keepFiles(widget: Widget): Promise<void> {
  const key = `setjoin 1 ${new URL(".", location.href).pathname} ${widget.localName} ${widget.id}`;
  widget.addEventListener("setjoin-change", async (event) => {
    if (!(event as CustomEvent).detail.files) return;
    try {
      await set(key, widget.files);
    } catch {
      announce(
        "This browser would not store your data, so a reload will lose it. Share can save it as a file.",
      );
    }
  });
  try {
    const stored = await get<OwnFiles>(key);
    // Data that came in a link, or was pasted meanwhile, goes first.
    if (stored && Object.keys(widget.files).length === 0) widget.files = stored;
  } catch {
    // A browser that refuses storage has nothing stored.
  }
}
