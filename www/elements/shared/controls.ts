/** Inputs bound to a widget's settings. Each honours the `hide` and `lock` attributes. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count } from "../../charts/format.ts";
import type { ChoiceSetting, NumberSetting, Schema, Setting, Values } from "./settings.ts";
import type { Widget } from "./widget.ts";

type Control = TemplateResult | typeof nothing;
/** A value, or a value with its label. */
export type Option = string | [value: string, label: string];

const SLIDER_STEPS = 200;

export class Controls<S extends Schema> {
  constructor(private readonly widget: Widget<S>) {}

  /** A slider beside a box that takes any value of the setting, also past the slider's ends. */
  slider(
    name: keyof S & string,
    label: unknown,
    range: { min?: number; max?: number; log?: boolean } = {},
  ): Control {
    const setting = this.widget.schema[name] as NumberSetting;
    const { min = setting.min, max = setting.max, log = false } = range;
    const value = this.widget.settings[name] as number;
    const direct = !log && setting.whole;
    const warp = log ? Math.log : (x: number) => x;
    const unwarp = log ? Math.exp : (x: number) => x;
    const toValue = (position: number): number => {
      if (direct) return position;
      const rough = Number(
        unwarp(warp(min) + (position / SLIDER_STEPS) * (warp(max) - warp(min))).toPrecision(2),
      );
      return Math.min(max, Math.max(min, setting.whole ? Math.round(rough) : rough));
    };
    const position = direct
      ? value
      : Math.round(((warp(Math.max(value, min)) - warp(min)) / (warp(max) - warp(min))) * SLIDER_STEPS);
    const slide = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      // An arrow key moves one step, which may round back to the same value: go on to the next.
      const direction = Math.sign(input.valueAsNumber - position);
      let next = input.valueAsNumber;
      while (
        Math.abs(input.valueAsNumber - position) === 1 &&
        toValue(next) === value &&
        next > 0 &&
        next < SLIDER_STEPS
      )
        next += direction;
      this.#set(name, toValue(next));
    };
    const shown = setting.whole ? count(value) : String(value);
    return this.#unlessHidden(
      name,
      html`<div class="slider"><label for=${name}>${label}</label>${this.#box(name, shown, "decimal")}
        <input type="range" aria-label=${name} aria-valuetext=${shown} min=${direct ? min : 0} max=${direct ? max : SLIDER_STEPS}
          .value=${String(position)} ?disabled=${this.widget.locks(name)} @input=${slide}></div>`,
    );
  }

  /** A one-line box for any kind of setting. */
  input(name: keyof S & string, label: unknown): Control {
    const box = this.#box(name, String(this.widget.settings[name]), "text");
    return this.#unlessHidden(name, html`<label class="field">${label}${box}</label>`);
  }

  select(name: keyof S & string, label: unknown, options: readonly Option[] = this.#values(name)): Control {
    const pick = (event: Event): void => this.#set(name, (event.target as HTMLSelectElement).value);
    return this.#unlessHidden(
      name,
      html`<label class="field">${label}<select name=${name} ?disabled=${this.widget.locks(name)} @change=${pick}>
        ${options.map(labelled).map(([value, text]) => html`<option value=${value} .selected=${live(value === this.widget.settings[name])}>${text}</option>`)}
      </select></label>`,
    );
  }

  /** A few options, all in view. */
  segmented(
    name: keyof S & string,
    label: unknown,
    options: readonly Option[] = this.#values(name),
  ): Control {
    const button = ([value, text]: [string, string]): TemplateResult =>
      html`<label><input type="radio" name=${name} value=${value} .checked=${live(value === this.widget.settings[name])}
        @change=${() => this.#set(name, value)}><span>${text}</span></label>`;
    return this.#unlessHidden(
      name,
      html`<fieldset ?disabled=${this.widget.locks(name)}><legend>${label}</legend>
        <div class="segmented">${options.map(labelled).map(button)}</div></fieldset>`,
    );
  }

  toggle(name: keyof S & string, label: unknown): Control {
    const flip = (event: Event): void => this.#set(name, (event.target as HTMLInputElement).checked);
    return this.#unlessHidden(
      name,
      html`<label class="toggle"><input type="checkbox" name=${name} .checked=${live(this.widget.settings[name] === true)}
        ?disabled=${this.widget.locks(name)} @change=${flip}><span>${label}</span></label>`,
    );
  }

  /** A button that draws a new value for a seed. */
  reseed(name: keyof S & string, label: string): Control {
    const draw = (): void => this.#set(name, 1 + Math.floor(Math.random() * 999_999));
    return this.#unlessHidden(
      name,
      html`<button ?disabled=${this.widget.locks(name)} @click=${draw}>${label}</button>`,
    );
  }

  #box(name: keyof S & string, shown: string, mode: string): TemplateResult {
    const setting = this.widget.schema[name] as Setting<unknown>;
    const accept = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      const value = setting.parse(input.value);
      input.setCustomValidity(value === undefined ? `This must be ${setting.expected}.` : "");
      if (input.reportValidity()) this.#set(name, value);
    };
    return html`<input type="text" id=${name} inputmode=${mode} spellcheck="false" autocomplete="off" .value=${shown}
      ?disabled=${this.widget.locks(name)} @change=${accept}>`;
  }

  #values(name: keyof S & string): readonly string[] {
    return (this.widget.schema[name] as ChoiceSetting<string>).values;
  }

  #set(name: keyof S & string, value: unknown): void {
    this.widget.set({ [name]: value } as Partial<Values<S>>);
  }

  #unlessHidden(name: string, control: TemplateResult): Control {
    return this.widget.shows(name) && this.widget.shows("controls") ? control : nothing;
  }
}

function labelled(option: Option): [string, string] {
  return typeof option === "string" ? [option, option] : option;
}
