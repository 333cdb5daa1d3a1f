"use strict";
// Elements, numbers and tables. Text enters the page only through `element`, and only as text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

// A long name may wrap between its words.
function breakable(name) {
  return name?.split(/(?<=[a-z])(?=[A-Z])|(?<=[._:])|(?=@)/).flatMap((word) => [word, element("wbr")]);
}

const grouped = new Intl.NumberFormat("en").format;
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const moment = (time) => (time ? `${time.slice(0, 10)} ${time.slice(11, 16)} UTC` : "");

function duration(seconds) {
  const [size, unit] = seconds >= 7200 ? [3600, "h"] : seconds >= 120 ? [60, "min"] : [1, "s"];
  return `${Number((seconds / size).toFixed(1))} ${unit}`;
}

const PAGE_SIZE = 100;

// A table to search, filter and sort, which shows a page of rows at a time.
// A column has a `title` and a `value`, and may have `show`, `width`, `number`, `filter`, and
// `wide` to hide it in a narrow window. `detail` gives what a row opens into.
class Table {
  constructor(name, rows, columns, { detail, searchText } = {}) {
    Object.assign(this, { rows, columns, detail, searchText, limit: PAGE_SIZE, direction: 0 });
    const update = () => this.update();
    this.search = element("input", {
      type: "search", placeholder: `Search ${name}`, "aria-label": `Search ${name}`, oninput: update,
    });
    this.filters = columns.filter((column) => column.filter).map((column) => {
      const values = [...new Set(rows.map(column.value))].filter(Boolean).sort();
      const options = values.map((value) => element("option", {}, value));
      const all = element("option", { value: "" }, `${column.title}: all`);
      return [column, element("select", { "aria-label": column.title, onchange: update }, all, options)];
    });
    this.count = element("span", { class: "quiet count", role: "status" });
    this.headings = columns.map((column) => element(
      "th", { class: Table.classes(column), style: column.width && `width: ${column.width}rem` },
      element("button", { onclick: () => this.sortBy(column) }, column.title)));
    this.body = element("tbody");
    this.more = element("button", { onclick: () => this.show(this.limit * 4) }, "Show more");
    this.node = element("div", {},
      element("div", { class: "controls" }, this.search, this.filters.map(([, menu]) => menu), this.count),
      element("table", { class: "list" }, element("thead", {}, element("tr", {}, this.headings)), this.body),
      element("div", { class: "controls" }, this.more));
    this.update();
  }

  static classes(column) {
    return `${column.number ? "number" : ""} ${column.wide ? "wide" : ""}`;
  }

  // Numbers sort from the largest first. A third click restores the first order.
  sortBy(column) {
    const first = column.number ? -1 : 1;
    this.direction = column !== this.order || !this.direction ? first : this.direction === first ? -first : 0;
    this.order = column;
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    if (this.direction) {
      const state = this.direction > 0 ? "ascending" : "descending";
      this.headings[this.columns.indexOf(column)].setAttribute("aria-sort", state);
    }
    this.update();
  }

  matches(row, words) {
    if (!this.filters.every(([column, menu]) => !menu.value || column.value(row) === menu.value)) return false;
    if (!words.length) return true;
    const values = this.columns.map((column) => column.value(row));
    const text = [...values, this.searchText?.(row)].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  }

  update() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    this.chosen = this.rows.filter((row) => this.matches(row, words));
    if (this.direction) {
      const key = (row) => this.order.value(row) ?? (this.order.number ? -1 : "");
      this.chosen.sort((a, b) => this.direction * ((key(a) > key(b)) - (key(a) < key(b))));
    }
    this.count.textContent = `${grouped(this.chosen.length)} of ${grouped(this.rows.length)}`;
    this.body.replaceChildren();
    this.shown = 0;
    this.show(PAGE_SIZE);
  }

  show(limit) {
    for (const row of this.chosen.slice(this.shown, limit)) this.body.append(this.line(row));
    this.shown = this.limit = limit;
    this.more.hidden = limit >= this.chosen.length;
  }

  line(row) {
    const line = element("tr", {}, this.columns.map((column) => {
      const value = column.value(row);
      const plain = typeof value === "number" ? grouped(value) : value;
      return element("td", { class: Table.classes(column) }, column.show ? column.show(row) : plain);
    }));
    if (!this.detail) return line;
    const toggle = () => this.toggle(line, row);
    return fill(line, {
      tabindex: 0, "aria-expanded": false, onclick: toggle,
      onkeydown: (event) => event.key === "Enter" && toggle(),
    }, []);
  }

  // A cell that spanned hidden columns would bring their width back.
  visibleColumns() {
    return this.headings.filter((heading) => heading.offsetParent).length;
  }

  toggle(line, row) {
    const open = line.getAttribute("aria-expanded") === "true";
    line.setAttribute("aria-expanded", !open);
    if (open) line.nextSibling.remove();
    else line.after(element("tr", { class: "detail" }, element("td", { colspan: this.visibleColumns() }, this.detail(row))));
  }

  resize() {
    for (const cell of this.body.querySelectorAll(".detail > td")) cell.colSpan = this.visibleColumns();
  }
}
