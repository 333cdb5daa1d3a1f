
// Puts the page together from its data.

const byId = (id) => document.getElementById(id);
const summary = JSON.parse(byId("summary").textContent);
const field = (title, key, extras) => ({ title, value: (row) => row[key], ...extras });
const named = (title, key, extras) => field(title, key, { show: (row) => breakable(row[key]), ...extras });
const figure = (title, key, extras) => field(title, key, { number: true, width: 7, ...extras });

let detailLines;
function detailLine(finding) {
  detailLines ??= byId("details").textContent.split("\n");
  return detailLines[finding.line];
}

function showTotals() {
  const latest = summary.campaigns.findLast((campaign) => !["reduce", "known"].includes(campaign.command));
  const batch = summary.campaigns.filter((campaign) => campaign.batch === latest?.batch);
  const changed = (change) => summary.findings.filter((finding) => finding.change === change).length;
  const when = summary.since ? `since ${summary.since}` : "in the latest campaign";
  const fired = summary.patterns.filter((pattern) => pattern.firings > 0).length;
  const total = (value, label, style) =>
    element("div", { class: value === "0" ? null : style }, element("b", {}, value), label);
  byId("totals").append(
    total(grouped(changed("new")), `new ${when}`, "new"),
    total(grouped(changed("gone")), `gone ${when}`, "gone"),
    total(grouped(summary.findings.length), "findings in all"),
    total(grouped(summary.findings.filter(({ known }) => known === "same").length), "of them known in MLIR"),
    total(compact(batch.reduce((sum, campaign) => sum + campaign.cases_checked, 0)), "cases checked last time"),
    total(`${grouped(fired)} / ${grouped(summary.patterns.length)}`, "patterns and folders fired"));
  byId("origin").textContent = [summary.database, latest && `MLIR ${latest.mlir_version}`, moment(summary.written)]
    .filter(Boolean).join(" · ");
}

function showFindings() {
  summary.findings.forEach((finding, line) => { finding.line = line; });
  const place = (finding) => ({ new: finding.known === "same" ? 1 : 0, gone: 2 })[finding.change] ?? 3;
  const badge = ({ change, known, reopened }) => {
    const word = known === "same" && change !== "gone" && !reopened ? "known" : change;
    return word && element("span", { class: `badge ${word}` }, word);
  };
  const table = new Table("findings", summary.findings.toSorted((a, b) => place(a) - place(b)), [
    field("Change", "change", { width: 4.8, filter: true, show: badge }),
    field("ID", "id", { width: 7.2, wide: true, show: ({ id }) => element("code", {}, id) }),
    field("Kind", "kind", { width: 7.6, filter: true }),
    named("Pattern", "pattern"),
    named("Root op", "root_op", { width: 11, wide: true }),
    { title: "Reading", value: (row) => row.depends_on?.join(", "), width: 7.5, wide: true, filter: true },
    { title: "Known", value: ({ known }) => (known === "same" ? "yes" : known ?? "no"), width: 4.6, wide: true, filter: true },
    field("Runner", "runner", { width: 7.5, wide: true, filter: true }),
    field("Status", "status", { width: 5.5, wide: true, filter: true, show: (row) => (row.reopened ? "reopened" : row.status) }),
    figure("Hits", "hits", { width: 4.8, wide: true }),
  ], {
    detail: (finding) => findingView(finding, JSON.parse(detailLine(finding)), summary.database),
    searchText: (finding) => `${finding.message} ${finding.link ?? ""} ${finding.known_faults?.map(({ name }) => name) ?? ""}`,
  });
  byId("findings").append(table.node);
  addEventListener("resize", () => table.resize());

  // An address that ends in #ID opens that finding.
  const follow = () => {
    if (!summary.findings.some(({ id }) => `#${id}` === location.hash)) return;
    table.search.value = location.hash.slice(1);
    table.update();
    table.body.firstChild?.click();
  };
  addEventListener("hashchange", follow);
  follow();
}

function showCampaigns() {
  byId("campaigns").append(plotsView(summary.campaigns, summary.progress),
    new Table("campaigns", summary.campaigns.toReversed(), [
      field("Started", "started", { show: (row) => moment(row.started) + (row.finished ? "" : " (unfinished)") }),
      field("ID", "id", { width: 9.5, wide: true, show: ({ id }) => element("code", {}, id) }),
      field("Command", "command", { width: 6, wide: true }),
      field("MLIR", "mlir_version", { width: 6, wide: true }),
      field("Seed", "seed", { width: 12, wide: true }),
      figure("Time", "seconds", { wide: true, show: (row) => duration(row.seconds) }),
      figure("Checked", "cases_checked"),
      figure("Findings", "findings", { width: 5.5 }),
      figure("New", "new_findings", { width: 4, wide: true }),
    ]).node);
}

// A pattern with an open finding is refuted, whatever a proof over some small scope has said.
function showPatterns() {
  const open = summary.findings.filter(({ status }) => status !== "fixed" && status !== "ignored");
  const faulty = new Set(open.map(({ pattern }) => pattern));
  const verdict = (row) =>
    faulty.has(row.pattern) ? "refuted" : row.verdict ?? (row.firings ? "fuzzed" : "never fired");
  byId("patterns").append(new Table("patterns", summary.patterns, [
    named("Pattern", "pattern"),
    figure("Tried", "attempts", { wide: true }),
    figure("Fired", "firings", { width: 6 }),
    figure("Steps proved", "proved", { width: 7.5, wide: true }),
    figure("Handles lost", "handles_lost", { width: 7.5, wide: true }),
    { title: "Verdict", value: verdict, width: 6.5, filter: true },
    field("Scope of the proof", "scope", { wide: true }),
  ]).node);
}

showTotals();
showFindings();
showCampaigns();
showPatterns();
