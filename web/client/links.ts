/** The address, if it is one that a link may have: absolute, and nothing that runs. */
export function safeHref(address: string | null | undefined): string | undefined {
  return address && /^(https?:\/\/|mailto:|tel:)/i.test(address) ? address : undefined;
}

/** Hands a file to the browser to save. It is never opened, whatever its type. */
export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to whether it worked. A page without HTTPS has only the older way. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}
