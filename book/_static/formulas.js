// Set the formulas that are still TeX, and load MathJax only if there are any.
// tools/formulas.py runs this at build time, so a published page needs it only for new formulas.
{
  const SOURCE = new URL("mathjax/tex-chtml.js", document.currentScript.src);
  const TEX = /(\\\(.*?\\\)|\\\[.*\\\])/s;

  // A row continues the one above if it begins with & and a sign, and that one ends no sentence.
  // A minus could also begin an equation of its own, so its row must hold no relation.
  const RELATION = String.raw`[=<>]|\\(?:[lgn]eq?|approx|equiv|propto|to|iff|implies)(?![a-z])`;
  const SIGN = String.raw`${RELATION}|\+|\\(?:times|cdot|pm)(?![a-z])|-(?![^&]*(?:${RELATION}))`;
  const BREAK = new RegExp(String.raw`(?<![,.;]\s*)\\\\(?:\[\w+\])?\s*&(?:\s|\{\}|\\q?quad|\\[,;])*(?=${SIGN})`, "g");

  /** Return an aligned formula without the breaks that only a narrow screen needs. */
  function joined(tex) {
    const rows = tex.replace(/\\begin\{cases\}.*?\\end\{cases\}/gs, "").split("\\\\");
    const hasColumns = rows.some((row) => /&.*&/s.test(row)) || /matrix\}|array\}/.test(tex);
    return tex.includes("{aligned}") && !hasColumns ? tex.replace(BREAK, " ") : tex;
  }

  // The joined form is shown in a column that is wide enough for it, except under .keep-rows.
  const style = document.createElement("style");
  style.className = "formula-styles";
  style.textContent = `
    mjx-container[jax] { font-size: calc(1ex / 0.442); } /* x is as high as in the text */
    mjx-container[data-joined]:not(.keep-rows *) { container-type: inline-size; }
    mjx-container[data-joined] > .joined { display: none; }`;
  const widths = new Set();
  function allowWidth(ems) {
    if (widths.has(ems)) return;
    widths.add(ems);
    const forms = `mjx-container[data-joined="${ems}"]:not(.keep-rows *) > mjx-math`;
    style.append(`@container (min-width: ${ems}em) { ${forms} { display: none; } ${forms}.joined { display: inline-block; } }`);
  }

  let loading, lastWidth;
  function loadMathJax(resolve, reject) {
    const measure = (math, page) => void (lastWidth = math.display && page.outputJax.getBBox(math, page).w);
    window.MathJax = {
      startup: { typeset: false },
      tex: { packages: { "[-]": ["noundefined"] } }, // so that an unknown command is an error
      options: { enableMenu: false, renderActions: { addMenu: [], measure: [160, () => {}, measure] } },
    };
    const script = Object.assign(document.createElement("script"), { src: SOURCE });
    script.onload = () => resolve(window.MathJax.startup.promise);
    script.onerror = () => {
      loading = undefined; // so that the next call asks again
      reject(new Error("MathJax could not be loaded."));
    };
    document.head.append(script, style);
  }

  // A symbol of one glyph is a box within a box. One box looks the same, and is laid out sooner.
  function mergeBoxes(node) {
    for (const glyph of node.querySelectorAll(":is(mjx-mi, mjx-mn, mjx-mo):not([noic], [style]) > mjx-c:only-child:not([style])")) {
      const symbol = glyph.parentNode;
      for (const { name, value } of symbol.attributes) glyph.setAttribute(name, `${glyph.getAttribute(name) ?? ""} ${value}`.trim());
      symbol.replaceWith(glyph);
    }
  }

  async function formula(delimited) {
    const [tex, display] = [delimited.slice(2, -2), delimited[1] === "["];
    const node = await window.MathJax.tex2chtmlPromise(tex, { display });
    node.dataset.tex = delimited;
    if (display && joined(tex) !== tex) {
      const line = window.MathJax.tex2chtml(joined(tex)).firstChild;
      line.classList.add("joined");
      node.firstChild.after(line);
      node.dataset.joined = Math.ceil(lastWidth);
      allowWidth(node.dataset.joined);
    }
    mergeBoxes(node);
    return node;
  }

  /** Set the TeX, between \( \) or \[ \], in each element of the class "math" under a node. */
  window.setFormulas = async (root) => {
    const boxes = [...root.querySelectorAll(".math")];
    const texts = boxes.flatMap((box) => [...box.childNodes]).filter(({ data }) => TEX.test(data ?? ""));
    if (!texts.length) return;
    await (loading ??= new Promise(loadMathJax));
    for (const text of texts) {
      const pieces = [];
      for (const [k, piece] of text.data.split(TEX).entries()) pieces.push(k % 2 ? await formula(piece) : piece);
      text.replaceWith(...pieces);
    }
    window.MathJax.startup.document.reset().updateDocument(); // adds the styles of new glyphs
  };

  // Ask for the usual fonts now. If one arrives later, its formulas are laid out twice.
  document.fonts.load("1em MJXZERO, MJXTEX, MJXTEX-I, MJXTEX-S1, MJXTEX-S2, MJXTEX-S3");
  window.formulasSet = window.setFormulas(document);
}
