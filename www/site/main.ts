/** What the site adds to the widgets: an address that follows them, kept data, and Share and Embed. */
import type { RunWidget } from "../elements/run/run.ts";
import { askForPredictions } from "./predict.ts";
import { addToolbar } from "./share/dialog.ts";
import { followHistory } from "./share/history.ts";
import { widgets } from "./share/scenario.ts";
import { keepFiles } from "./share/storage.ts";

for (const widget of widgets) {
  addToolbar(widget);
  void keepFiles(widget);
}
void followHistory();
askForPredictions();

// A file that misses the widget would otherwise replace the page.
const playground = widgets.length === 1 ? document.querySelector<RunWidget>("setjoin-run") : null;
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") playground?.openFiles([...event.dataTransfer.files]);
  });
}
