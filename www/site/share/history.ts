/** Keeps the address, and back and forward, in step with the widgets. Users' own data never enters either. */
import type { Widget } from "../../elements/shared/widget.ts";
import { announce } from "./announce.ts";
import { fromFragment, type Scenario, toFragment } from "./format.ts";
import { apply, scenarioOf, widgetFor, widgets } from "./scenario.ts";

/** Browsers limit how often the address may change. */
const WRITE_EVERY_MS = 120;
/** Changes to one control that follow each other this closely are one step of history. */
const SAME_GESTURE_MS = 1500;

let last = { gesture: "", time: Number.NEGATIVE_INFINITY };
let timer: ReturnType<typeof setTimeout> | undefined;

export async function followHistory(): Promise<void> {
  for (const [index, widget] of widgets.entries()) {
    widget.addEventListener("setjoin-change", (event) => {
      if (event.composedPath()[0] === widget)
        record(widget, `${index} ${(event as CustomEvent).detail.changed}`);
    });
  }
  addEventListener("popstate", restore);
  await restore();
}

function record(widget: Widget, gesture: string): void {
  clearTimeout(timer);
  const continues = gesture === last.gesture && performance.now() - last.time < SAME_GESTURE_MS;
  const write = (): void => {
    history[continues ? "replaceState" : "pushState"](snapshot(), "", toFragment(scenarioOf(widget)));
    last = { gesture, time: performance.now() };
  };
  if (continues && performance.now() - last.time < WRITE_EVERY_MS) timer = setTimeout(write, WRITE_EVERY_MS);
  else write();
}

/** The address holds the last widget touched, and the history entry holds them all. */
function snapshot(): Scenario[] {
  return widgets.map((widget) => ({ ...scenarioOf(widget), files: undefined }));
}

async function restore(): Promise<void> {
  clearTimeout(timer);
  last.gesture = "";
  try {
    const remembered: Scenario[] | null = history.state;
    for (const scenario of remembered ?? []) apply(scenario, widgetFor(scenario));
    const linked = await fromFragment(location.hash);
    announce();
    if (linked) {
      const widget = widgetFor(linked);
      apply(linked, widget);
      if (!remembered && widgets.length > 1) widget.scrollIntoView();
    }
  } catch (error) {
    announce((error as Error).message);
  }
  history.replaceState(snapshot(), "");
}
