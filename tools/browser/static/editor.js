// A plain text area, which every keyboard and screen reader knows, over a coloured copy of its text.
/* exported make, Editor */

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

class Editor {
  static #INDENT = "    ";
  // The groups are named after Pygments' classes, so the colours are those of the other cells.
  static #TOKEN = new RegExp(
    [
      /(?<c1>#.*)/,
      /(?<s2>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
      /\b(?<k>and|as|assert|break|class|continue|def|elif|else|except|finally|for|from|if|import|in|is)\b/,
      /\b(?<kc>lambda|not|or|pass|raise|return|try|while|with|yield|False|None|True)\b/,
      /\b(?<mi>\d[\d_]*(?:\.\d*)?(?:e-?\d+)?)/,
      /(?<n>\w+|[^])/u,
    ].map((pattern) => pattern.source).join("|"),
    "gu",
  );

  #copy = make("pre", { ariaHidden: "true" });
  #tabIndents = false; // until the reader starts work here, Tab passes through

  constructor({ label, isCode, onChange, onRun }) {
    this.isCode = isCode;
    this.area = make("textarea", { ariaLabel: label, spellcheck: !isCode, rows: 1 });
    const className = isCode ? "live-code highlight" : "live-prose";
    this.node = make("text-editor", { className }, this.#copy, this.area);
    this.area.addEventListener("input", () => {
      this.#tabIndents = true;
      this.#paint();
      onChange();
    });
    if (!isCode) return;
    for (const help of ["autocapitalize", "autocomplete", "autocorrect"]) this.area.setAttribute(help, "off");
    this.area.addEventListener("pointerdown", () => (this.#tabIndents = true));
    this.area.addEventListener("blur", () => (this.#tabIndents = false));
    this.area.addEventListener("beforeinput", (event) => this.#keepIndentation(event));
    this.area.addEventListener("keydown", (event) => {
      event.stopPropagation(); // the page has shortcuts of its own
      if (event.key === "Escape") this.#tabIndents = false;
      const run = event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey);
      const indent = event.key === "Tab" && this.#tabIndents;
      if (run || indent) event.preventDefault();
      if (run) onRun();
      if (indent) this.#indent(event.shiftKey);
    });
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    this.area.value = text;
    this.#paint();
  }

  /** Point to a line, counted from 1, until the text changes. With no number, point to none. */
  blame(number) {
    [...this.#copy.children].forEach((line, k) => line.classList.toggle("live-blamed", k + 1 === number));
  }

  #paint() {
    const tokens = this.isCode ? [...this.text.matchAll(Editor.#TOKEN)].map((match) => match.groups) : [{ n: this.text }];
    const lines = [make("span")];
    for (const token of tokens) {
      const [className, text] = Object.entries(token).find(([, found]) => found !== undefined);
      text.split("\n").forEach((part, k) => {
        if (k > 0) lines.push(make("span"));
        lines.at(-1).append(className === "n" ? part : make("span", { className }, part));
      });
    }
    this.#copy.replaceChildren(...lines);
    this.#copy.normalize();
  }

  // Unlike setting the value, this can be undone.
  #replace(start, end, text) {
    this.area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  #lineSoFar() {
    return this.text.slice(0, this.area.selectionStart).split("\n").pop();
  }

  // By the kind of input and not by the key, which a phone's keyboard does not report.
  #keepIndentation(event) {
    const [line, { selectionStart: start, selectionEnd: end }] = [this.#lineSoFar(), this.area];
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      this.#replace(start, end, `\n${line.match(/^ */)[0]}${/^[^#]*:\s*$/.test(line) ? Editor.#INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && start === end && /^( {4})+$/.test(line)) {
      event.preventDefault();
      this.#replace(start - Editor.#INDENT.length, end, "");
    }
  }

  #indent(outwards) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const first = start - this.#lineSoFar().length;
    if (start === end && !outwards) return this.#replace(start, end, Editor.#INDENT);
    const last = `${this.text}\n`.indexOf("\n", Math.max(start, end - 1));
    const before = this.text.slice(first, last);
    const after = outwards ? before.replace(/^ {1,4}/gm, "") : before.replace(/^/gm, Editor.#INDENT);
    if (after === before) return;
    this.#replace(first, last, after);
    const caret = Math.max(first, start + after.length - before.length);
    if (start === end) this.area.setSelectionRange(caret, caret);
    else this.area.setSelectionRange(first, first + after.length);
  }
}
