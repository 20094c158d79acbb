import { html, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count } from "../../charts/format.ts";

const ICONS = {
  Rewind: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  Play: "M4.5 2.5v11L13.5 8z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Forward: "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
};

/** Play, step and rewind over steps 0 to `last`. The widget keeps the step, usually in a setting. */
export class Stepper implements ReactiveController {
  #timer?: ReturnType<typeof setInterval>;
  #step = 0;
  #last = 0;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly go: (step: number) => void,
    private readonly millisecondsPerStep: () => number = () => 900,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.pause();
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.host.requestUpdate();
  }

  view(step: number, last: number, noun = "Step"): TemplateResult {
    [this.#step, this.#last] = [step, last];
    const jump = (to: number): void => {
      this.pause();
      this.go(Math.max(0, Math.min(last, to)));
    };
    const button = (label: keyof typeof ICONS, action: () => void, idle = false): TemplateResult =>
      html`<button class="icon ${label === "Play" || label === "Pause" ? "primary" : ""}" aria-label=${label} title=${label}
        aria-disabled=${idle} @click=${action}><svg viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[label]}/></svg></button>`;
    return html`<div class="stepper" part="stepper">
      ${button("Rewind", () => jump(0), step === 0)}
      ${button("Back", () => jump(step - 1), step === 0)}
      ${button(this.#timer ? "Pause" : "Play", () => (this.#timer ? this.pause() : this.#play()))}
      ${button("Forward", () => jump(step + 1), step === last)}
      <input type="range" aria-label=${noun} min="0" max=${last} .value=${live(String(step))}
        @input=${(event: Event) => jump((event.target as HTMLInputElement).valueAsNumber)}>
      <span>${count(step)} / ${count(last)}</span>
    </div>`;
  }

  #play(): void {
    const advance = (): void => {
      if (this.#step + 1 >= this.#last) this.pause();
      this.go(Math.min(this.#last, this.#step + 1));
    };
    this.#timer = setInterval(advance, this.millisecondsPerStep());
    if (this.#step >= this.#last) this.go(0);
    else advance();
    this.host.requestUpdate();
  }
}
