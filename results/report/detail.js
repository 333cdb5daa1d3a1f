
// One finding, opened: the two programs, the witness, its history and commands to copy.

function listing(title, text, diff, ownMark, otherMark) {
  const marks = [...(diff ?? "")].filter((mark) => mark !== otherMark);
  const changed = ownMark === "-" ? "removed" : "added";
  const lines = text.trimEnd().split("\n").map((line, index) =>
    element("div", { class: marks[index] === ownMark ? changed : null }, line));
  return element("div", {}, element("h3", {}, title), element("div", { class: "code" }, lines));
}

function programs({ before, after, diff }) {
  if (after == null) return listing("Program", before, null, "-", "+");
  return element("div", { class: "pair" },
    listing("Before", before, diff, "-", "+"), listing("After", after, diff, "+", "-"));
}

function rowLabel(shape, row) {
  const position = shape.slice(0, -1);
  for (let axis = position.length - 1; axis >= 0; axis--) {
    position[axis] = row % shape[axis];
    row = Math.floor(row / shape[axis]);
  }
  return `[${position.join(",")},:]`;
}

// The last dimension runs across, and the others down.
function grid(value, differences = []) {
  const shape = value.shape ?? [];
  const values = value.values ?? [];
  const columns = Math.max(1, shape.at(-1) ?? 1);
  const differing = new Set(differences);
  const rows = [];
  for (let start = 0; start < values.length; start += columns) {
    const cells = values.slice(start, start + columns).map((text, column) =>
      element("td", { class: differing.has(start + column) ? "differs" : null }, text));
    const label = shape.length > 1 && element("th", {}, rowLabel(shape, start / columns));
    rows.push(element("tr", {}, label, cells));
  }
  const sizes = value.type?.includes("?") ? ` (${shape.join("×")})` : "";
  return element("div", { class: "value" },
    element("code", { class: "quiet" }, `${value.name}: ${value.type}${sizes}`),
    rows.length ? element("div", { class: "scroll" }, element("table", { class: "grid" }, rows))
      : element("div", { class: "quiet" }, value.values ? "no elements" : "too large to list"));
}

function valueGroup(title, values, side, differences = []) {
  return values?.length > 0 && element("div", { class: side }, element("h3", {}, title),
    element("div", { class: "values" }, values.map((value, index) => grid(value, differences[index]))));
}

function witnessView({ witness, differences }) {
  if (!witness) return [];
  const trap = witness.undefined;
  return [
    valueGroup(witness.vscale > 1 ? `Inputs, with vscale ${witness.vscale}` : "Inputs", witness.arguments),
    element("div", { class: "pair" },
      valueGroup("Before gives", witness.before, "old", differences),
      valueGroup("After gives", witness.after, "fresh", differences)),
    trap && element("p", {}, `After the rewrite, ${trap.op} is undefined: ${trap.reason}`),
  ];
}

function shellWord(text) {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function commandLine(text) {
  const code = element("code", {}, text);
  // Selecting the text also serves where the browser keeps its clipboard from local files.
  const copy = async (event) => {
    getSelection().selectAllChildren(code);
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    event.target.textContent = copied ? "Copied" : "Selected";
  };
  return element("div", { class: "command" }, element("button", { onclick: copy }, "Copy"), code);
}

// A variant that is not listed is shown with the faults that it resembles.
function knownView({ known_faults: faults = [], known_variants: names = [] }, number) {
  const own = names[number - 1];
  return faults.filter(({ name }) => !own || name === own).map((fault) => element("p", { class: "known" },
    `${own ? "A" : "Similar to a"} known fault of MLIR ${fault.mlir_version}: `, element("code", {}, fault.name),
    fault.cause && [". ", ...fault.cause.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part))],
    fault.upstream && [" ", linkView(fault.upstream)]));
}

function variantView(finding, variant, number, database) {
  const target = `${finding.id}${number > 1 ? ` --variant ${number}` : ""} --db ${shellWord(database)}`;
  const runner = [variant.runner, variant.runner_message].filter(Boolean).join(": ");
  return element("div", {},
    finding.kind.endsWith("-handle") && element("h3", {}, "The handle's move"),
    element("p", {}, element("b", {}, variant.message)),
    variant.depends_on.length > 0 &&
      element("p", {}, `It is a fault only under these readings: ${variant.depends_on.join(", ")}`),
    runner && element("p", { class: "quiet" }, `mlir-runner: ${runner}`),
    knownView(finding, number), programs(variant), witnessView(variant), element("h3", {}, "Commands"),
    commandLine(`mlir-assay export ${target} -o ${finding.id}.mlir`),
    commandLine(`mlir-assay export ${target} --format markdown`));
}

function linkView(link) {
  return /^https?:\/\//i.test(link) ? element("a", { href: link, rel: "noreferrer" }, link) : link;
}

function historyView(finding, events) {
  const seen = (which) => element("p", { class: "quiet" },
    `${moment(finding[`${which}_seen`])}: ${which} seen, in campaign ${finding[`${which}_campaign`]}` +
    ` on MLIR ${finding[`${which}_mlir_version`]}`);
  return [element("h3", {}, "History"), seen("first"), seen("last"), ...events.map((event) =>
    element("p", { class: "event" }, element("span", { class: "quiet" }, `${moment(event.time)}, ${event.author}: `),
      event.status && element("b", {}, `${event.status} `), event.duplicate_of && `of ${event.duplicate_of} `,
      event.link && [linkView(event.link), " "], event.note))];
}

function findingView(finding, { variants, events }, database) {
  const holder = element("div");
  const choose = (chosen) => {
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", index === chosen));
    holder.replaceChildren(variantView(finding, variants[chosen], chosen + 1, database));
  };
  const tabs = variants.map((variant, index) =>
    element("button", { title: variant.form, onclick: () => choose(index) }, `Variant ${index + 1}`));
  choose(0);
  return element("div", {}, tabs.length > 1 && element("div", { class: "controls" }, tabs),
    holder, historyView(finding, events));
}
