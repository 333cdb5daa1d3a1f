
// Plots of a batch over time, with a line for each of its shards.

function shape(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// The least of 2, 4, 6, 8, 10, 20... that reaches `value`, so that its half is whole too.
function roundUp(value) {
  const step = 2 * 10 ** Math.max(0, Math.ceil(Math.log10(value || 1)) - 1);
  return step * Math.max(1, Math.ceil(value / step));
}

// Each series is a list of points [seconds, ...], of which `field` is drawn.
function plot(title, series, field) {
  const [left, right, top, bottom] = [38, 312, 8, 112];
  const largest = (index) => series.flat().reduce((most, point) => Math.max(most, point[index]), 0);
  const [seconds, ceiling] = [largest(0) || 1, roundUp(largest(field))];
  const x = (value) => left + ((right - left) * value) / seconds;
  const y = (value) => bottom - ((bottom - top) * value) / ceiling;
  const levels = [0, ceiling / 2, ceiling].flatMap((level) => [
    shape("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
    shape("text", { x: left - 5, y: y(level) + 3, "text-anchor": "end" }, compact(level)),
  ]);
  const times = ["start", "middle", "end"].map((anchor, index) =>
    shape("text", { x: x((seconds * index) / 2), y: bottom + 14, "text-anchor": anchor }, duration((seconds * index) / 2)));
  const lines = series.map((points) => shape("polyline", {
    points: [`${x(0)},${y(0)}`, ...points.map((point) => `${x(point[0])},${y(point[field])}`)].join(" "),
  }));
  return element("figure", {}, element("figcaption", {}, title),
    shape("svg", { viewBox: "0 0 320 130", role: "img", "aria-label": `${title}: up to ${largest(field)}` },
      levels, times, lines));
}

function plotsView(campaigns, progress) {
  const points = new Map(progress.map((row) => [row.campaign, row.points.sort((a, b) => a[0] - b[0])]));
  const plotted = campaigns.filter((campaign) => campaign.command !== "reduce" && points.has(campaign.id)).reverse();
  const batches = new Map(plotted.map((campaign) => [campaign.batch, campaign]));
  if (!batches.size) return "";
  const holder = element("div", { class: "plots" });
  const draw = () => {
    const series = plotted.filter(({ batch }) => batch === menu.value).map(({ id }) => points.get(id));
    const titles = ["Cases checked", "Patterns reached", "Findings"];
    holder.replaceChildren(...titles.map((title, index) => plot(title, series, index + 1)));
  };
  const menu = element("select", { "aria-label": "Campaign to plot", onchange: draw },
    [...batches].map(([batch, { command, started }]) =>
      element("option", { value: batch }, `${command}, ${moment(started)} (${batch})`)));
  draw();
  return element("div", {}, element("div", { class: "controls" }, menu), holder);
}
