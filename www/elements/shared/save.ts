export interface Saved {
  name: string;
  blob: Blob;
}

/** Downloads a file, and tells the enclosing widget, which shows the text where downloads may be blocked. */
export function save(from: Element, name: string, content: BlobPart, type: string): void {
  const blob = new Blob([content], { type });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  from.dispatchEvent(
    new CustomEvent<Saved>("setjoin-save", { detail: { name, blob }, bubbles: true, composed: true }),
  );
}
