/** Between a widget on the page and a scenario. */
import type { Widget } from "../../elements/shared/widget.ts";
import { type Scenario, Unreadable } from "./format.ts";

export const widgets: Widget[] = [...document.querySelectorAll<Widget>(".widget")];
const authored = new Map(widgets.map((widget) => [widget, attributesOf(widget)]));

export function elementName(widget: Widget): string {
  return widget.localName.replace("setjoin-", "");
}

/** Defaults are written out too, so that a stored scenario outlives a change of default. */
export function scenarioOf(widget: Widget): Scenario {
  const isBlank = (name: string): boolean =>
    widget.settings[name] === "" && widget.schema[name]?.fallback === "" && !authored.get(widget)?.[name];
  const names = storable(widget).filter((name) => !isBlank(name));
  const settings = Object.fromEntries(names.map((name) => [name, String(widget.settings[name])]));
  const files = Object.values(widget.files).some(Boolean) ? widget.files : undefined;
  return { element: elementName(widget), id: widget.id || undefined, settings, files };
}

/** The widget that a scenario is for. */
export function widgetFor({ element, id }: Scenario): Widget {
  const suitable = widgets.filter((widget) => elementName(widget) === element);
  const widget = suitable.find((candidate) => candidate.id === id) ?? suitable[0];
  if (!widget) throw new Unreadable(`This scenario is for the “${element}” view, which is on another page.`);
  return widget;
}

/** Applies all of a scenario or, if any of it is wrong, none. What it leaves out is as the page had it. */
export function apply({ settings, files }: Scenario, widget: Widget): void {
  const common = ["hide", "lock"];
  for (const [name, value] of Object.entries(settings)) {
    if (common.includes(name)) continue;
    const setting = storable(widget).includes(name) ? widget.schema[name] : undefined;
    if (!setting)
      throw new Unreadable(
        `This scenario was not opened: it has an unknown setting, “${name.slice(0, 40)}”.`,
      );
    if (setting.parse(value) === undefined)
      throw new Unreadable(`This scenario was not opened: its ${name} must be ${setting.expected}.`);
  }
  const wanted = { ...authored.get(widget), ...settings };
  for (const name of [...storable(widget), ...common]) {
    const value = wanted[name];
    if (value === undefined) widget.removeAttribute(name);
    else widget.setAttribute(name, value);
  }
  if (files) widget.files = files;
}

export function attributesOf(element: Element): Record<string, string> {
  return Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
}

/** A link must not be able to make the page fetch anything. */
function storable(widget: Widget): string[] {
  return Object.keys(widget.schema).filter((name) => !name.endsWith("src"));
}
