/** Shows a message at the top of the page, or takes it away. */
export function announce(message = ""): void {
  const banner = document.getElementById("banner") as HTMLElement;
  banner.textContent = message;
}
