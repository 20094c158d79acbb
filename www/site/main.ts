/** What the site adds to the widgets: an address that follows them, kept data, and Share and Embed. */
import { addToolbar } from "./share/dialog.ts";
import { followHistory } from "./share/history.ts";
import { widgets } from "./share/scenario.ts";
import { keepFiles } from "./share/storage.ts";

for (const widget of widgets) {
  addToolbar(widget);
  void keepFiles(widget);
}
void followHistory();
