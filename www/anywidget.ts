/** The elements as an anywidget module, for Jupyter and MyST. */
import "./elements/all.ts";
import type { Widget } from "./elements/shared/widget.ts";

/** MyST's model has no kernel behind it, and so nothing to save. */
interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  on(event: string, listener: () => void): void;
  save_changes?(): void;
}

/** Reads `element` and `attributes` from the model, follows changes to `attributes`, and sets `result`. */
function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const widget = document.createElement(`setjoin-${model.get("element") ?? "run"}`) as Widget;
  const update = (): void => {
    const attributes = (model.get("attributes") ?? {}) as Record<string, unknown>;
    for (const name of widget.getAttributeNames()) widget.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) widget.setAttribute(name, String(value));
  };
  update();
  model.on("change:attributes", update);
  widget.addEventListener("setjoin-result", (event) => {
    if (model.get("result") === undefined) return;
    model.set("result", (event as CustomEvent).detail);
    model.save_changes?.();
  });
  el.append(widget);
  return () => widget.remove();
}

export default { render };
