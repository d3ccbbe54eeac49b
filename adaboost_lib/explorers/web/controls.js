// Native buttons and sliders, which work by keyboard, touch and screen reader.
import { sideways } from "./chart.js";
import { add } from "./page.js";

export function controls(root) {
  return add(root, "div", { class: "ex-controls" });
}

export function button(parent, text, name, action) {
  const node = add(parent, "button", { type: "button", "aria-label": name }, text);
  node.addEventListener("click", action);
  return node;
}

/** A slider jumps to a finger as it lands. Hold that back until it proves not to be scrolling. */
function holdForSwipes(input) {
  let touch = null;
  const release = () => {
    const wanted = touch?.wanted;
    touch = null;
    if (wanted === undefined) return;
    input.value = wanted;
    input.dispatchEvent(new Event("input"));
  };
  input.addEventListener("pointerdown", (first) => {
    touch = first.pointerType === "mouse" ? null : { first, before: input.value };
  });
  input.addEventListener("input", (event) => {
    if (!touch) return;
    [touch.wanted, input.value] = [input.value, touch.before];
    event.stopImmediatePropagation();
  });
  input.addEventListener("pointermove", (event) => touch && sideways(event, touch.first) && release());
  input.addEventListener("pointerup", release);
  for (const end of ["touchend", "touchcancel"]) input.addEventListener(end, () => (touch = null));
}

/** A slider over the whole numbers from 0 to last; `changed` is called when it moves. */
export function slider(parent, name, last, start, changed) {
  const label = add(parent, "label", { class: "ex-slider" });
  const shown = add(add(label, "span", {}, `${name} `), "b");
  const input = add(label, "input", { type: "range", max: last, value: start, "aria-label": name });
  input.autocomplete = "off"; // or Back restores the thumb, and tells the picture nothing
  holdForSwipes(input);
  input.addEventListener("input", changed);
  return {
    input,
    get at() {
      return input.valueAsNumber;
    },
    move(to) {
      input.value = to;
      changed();
    },
    show(text) {
      shown.textContent = text;
      input.setAttribute("aria-valuetext", text);
    },
  };
}

/** Step, play or drag through the frames. Returns a function that gives the current index. */
export function player(parent, frames, start, changed) {
  const last = frames.length - 1;
  const number = (k) => `${frames[k].m}`.replace(/\B(?=(\d{3})+$)/g, ","); // toLocaleString starts slowly
  const label = () => {
    round.show(`${number(round.at)} of ${number(last)}`);
    announce(back, -1, "‹", "Previous round");
    announce(forward, 1, "›", "Next round");
  };
  // A long run keeps only some of its rounds, so a button says how far it will go.
  const announce = (node, by, arrow, name) => {
    const to = round.at + by;
    const jump = Math.abs(frames[to]?.m - frames[round.at].m);
    node.textContent = jump > 1 ? `${by > 0 ? "+" : "−"}${jump}` : arrow;
    node.title = node.ariaLabel = jump > 1 ? `Skip to round ${number(to)}` : name;
  };
  const round = slider(parent, "Round", last, start, () => {
    label();
    changed();
  });
  let timer = null;
  const stop = () => {
    clearTimeout(timer);
    timer = null;
    play.textContent = play.ariaLabel = "Play";
    parent.closest(".explorer").ariaBusy = "false";
  };
  const step = (by) => {
    stop();
    round.move(round.at + by);
  };
  // The first rounds are slow enough to follow, and the later ones show the trend.
  const wait = () => (timer = setTimeout(tick, Math.max(250, 1200 * 0.85 ** round.at)));
  const tick = () => {
    round.move(round.at + 1);
    if (round.at === last || !parent.isConnected) stop();
    else wait();
  };
  const row = add(parent, "div", { class: "ex-buttons" });
  const back = button(row, "‹", "Previous round", () => step(-1));
  const play = button(row, "Play", "Play", () => {
    if (timer) return stop();
    play.textContent = play.ariaLabel = "Pause";
    parent.closest(".explorer").ariaBusy = "true"; // a screen reader need not read out every round
    if (round.at < last) return tick();
    round.move(0);
    wait();
  });
  const forward = button(row, "›", "Next round", () => step(1));
  if (frames[last].m > frames.length) {
    const advice = parent.closest(".explorer").querySelector(".ex-try");
    advice?.append(` Of the ${number(last)} rounds, ${frames.length} are shown, so later steps skip some.`);
  }
  round.input.addEventListener("input", stop);
  label();
  return () => round.at;
}
