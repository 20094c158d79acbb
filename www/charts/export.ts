/** A drawn chart as a file that needs no CSS, since converters for LaTeX drop variables and classes. */
const BAKED = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "fill-opacity",
  "font-size",
  "font-weight",
  "text-anchor",
];
const DROPPED = ["class", "style", "role", "tabindex", "aria-pressed"];

export function standaloneSvg(drawn: SVGSVGElement): string {
  const copy = drawn.cloneNode(true) as SVGSVGElement;
  const originals = drawn.querySelectorAll("*");
  drawn.style.colorScheme = "light";
  for (const [index, node] of copy.querySelectorAll("*").entries()) {
    const style = getComputedStyle(originals[index] as Element);
    for (const name of DROPPED) node.removeAttribute(name);
    if (node.localName === "title") continue;
    for (const name of BAKED) node.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
  }
  drawn.style.colorScheme = "";

  for (const name of DROPPED) copy.removeAttribute(name);
  copy.setAttribute("font-family", "Helvetica, Arial, sans-serif");
  copy.setAttribute("width", String(drawn.viewBox.baseVal.width));
  copy.setAttribute("height", String(drawn.viewBox.baseVal.height));
  return new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->/g, "");
}
