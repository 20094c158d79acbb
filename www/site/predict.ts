/** The lesson's questions. Choosing an answer runs the experiment in the widget that the question is about. */
import type { Widget } from "../elements/shared/widget.ts";

export function askForPredictions(): void {
  for (const question of document.querySelectorAll<HTMLElement>(".predict")) {
    for (const choice of question.querySelectorAll("button")) {
      choice.ariaPressed = "false";
      choice.addEventListener("click", () => answer(question, choice));
    }
  }
}

function answer(question: HTMLElement, chosen: HTMLButtonElement): void {
  for (const choice of question.querySelectorAll("button")) choice.ariaPressed = String(choice === chosen);
  const verdict = Object.assign(document.createElement("b"), {
    textContent: "right" in chosen.dataset ? "Yes. " : "Not quite. ",
  });
  const reason = (question.querySelector("template") as HTMLTemplateElement).content.cloneNode(true);
  question.querySelector("output")?.replaceChildren(verdict, reason);

  const { widget = "", run } = question.dataset;
  (document.getElementById(widget) as Widget).set(Object.fromEntries(new URLSearchParams(run)));
}
