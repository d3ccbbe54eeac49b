// An answer that consists of numbers and formulas, as one field for each. Its text is still a cell of Python.
/* global Editor, make */
/* exported Fields */

class Fields {
  // A name, then a value that a field can hold: none, a string or plain arithmetic.
  static #LINE = /^(\w+) *= *(?:\.\.\.|("(?:[^"\\\t]|\\["\\n])*")|'([^'\\]*)'|([-+*/^\d.,()[\] ]+?)) *(?:# *(.*))?$/;
  #code; // for a program, and for a stored answer that the fields cannot show
  #inputs = new Map();
  #labels = make("div", { className: "live-fields", role: "group" });

  static #parsed(text) {
    return text.split("\n").filter((line) => line.trim()).map((line) => line.match(Fields.#LINE));
  }

  constructor(options) {
    const blank = Fields.#parsed(options.source);
    this.#code = new Editor(options);
    this.#labels.ariaLabel = options.label;
    this.node = make("div", {}, this.#labels, this.#code.node);
    for (const [line, name, , , , hint] of blank.every(Boolean) ? blank : []) {
      const input = /\brows\b/.test(hint) ? make("textarea", { rows: 4, placeholder: "one row on each line" }) : make("input");
      for (const help of ["autocapitalize", "autocomplete", "autocorrect"]) input.setAttribute(help, "off");
      input.spellcheck = false;
      input.oninput = () => {
        const typed = ([field, blankLine]) => (field.value ? blankLine.replace("...", () => JSON.stringify(field.value)) : blankLine);
        this.#code.text = [...this.#inputs.values()].map(typed).join("\n");
        options.onChange();
      };
      input.onkeydown = (event) => {
        event.stopPropagation(); // the page has shortcuts of its own
        if (event.key === "Enter" && !event.isComposing && input.matches("input")) options.onRun();
      };
      this.#inputs.set(name, [input, line]);
      this.#labels.append(make("label", {}, make("code", {}, name), hint ? `: ${hint}` : "", input));
    }
  }

  /** The names of the fields, if they are in use. */
  get names() {
    return this.#labels.hidden ? undefined : [...this.#inputs.keys()];
  }

  get text() {
    return this.#code.text;
  }

  set text(text) {
    const lines = Fields.#parsed((this.#code.text = text));
    this.#labels.hidden = !this.#inputs.size || !lines.every((line) => this.#inputs.has(line?.[1]));
    this.#code.node.hidden = !this.#labels.hidden;
    for (const [name, [input]] of this.#inputs) {
      const [, , quoted, single, plain] = lines.findLast((line) => line?.[1] === name) ?? [];
      input.value = quoted ? JSON.parse(quoted) : (single ?? plain ?? "");
    }
  }

  blame(line) {
    this.#code.blame(line);
  }
}
