/** embed.html: the one widget that the address describes, for an iframe. */
import type { Widget } from "../elements/shared/widget.ts";
import { announce } from "./share/announce.ts";
import { fromFragment, Unreadable } from "./share/format.ts";
import { apply } from "./share/scenario.ts";

async function show(): Promise<void> {
  const main = document.querySelector("main") as HTMLElement;
  main.replaceChildren();
  try {
    const scenario = (await fromFragment(location.hash)) ?? { element: "run", settings: {} };
    const Element = customElements.get(`setjoin-${scenario.element}`);
    if (!Element || !("schema" in Element))
      throw new Unreadable(`There is no element setjoin-${scenario.element}.`);
    const widget = new Element() as Widget;
    widget.append((document.getElementById("examples") as HTMLTemplateElement).content.cloneNode(true));
    apply(scenario, widget);
    main.append(widget);
    announce();
  } catch (error) {
    announce((error as Error).message);
  }
}

addEventListener("hashchange", show);
void show();
