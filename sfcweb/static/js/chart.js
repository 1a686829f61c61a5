// The profile's chart of Crew and Command skill over game time.
const DAY = 86400;
const seconds = (day) => Date.parse(`${day}T00:00:00Z`) / 1000;
const date = (time) => new Date(time * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });

// A canvas cannot read light-dark(), so let an element resolve each colour.
function colour(name) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

// Years, months or days, as the ticks are spaced. The ledger knows no hours, so only midnights are named.
const dateLabels = (_, ticks, __, ___, step) =>
  ticks.map((tick) => (tick % DAY ? "" : date(tick).split(" ").slice(step > 3e7 ? 2 : step > 2.4e6 ? 1 : 0).join(" ")));

let plot;
function draw() {
  const box = document.querySelector("[data-chart]");
  plot?.destroy();
  plot = undefined;
  if (!box) return;
  const points = JSON.parse(box.dataset.chart).map(([day, ...skills]) => [seconds(day), ...skills]);
  const [time, ...skills] = points.at(-1);
  points.push([Math.max(seconds(box.dataset.until), time + DAY), ...skills]);
  // Crew is the wider, so that it shows where both skills are equal.
  const line = (label, name) => ({ label, value: (_, skill, series, point) => (point == null ? skills[series - 1] : skill) ?? "–", stroke: colour(name), width: name === "crew" ? 3.5 : 1.75, paths: uPlot.paths.stepped({ align: 1 }), points: { show: false } });
  const axis = { stroke: colour("muted"), ticks: { show: false }, font: "12px Inter, system-ui, sans-serif" };
  const lines = [line(box.dataset.crew, "crew"), ...(box.dataset.crew === "Crew" ? [line("Command", "command")] : [])];
  plot = new uPlot(
    {
      width: box.clientWidth,
      height: box.clientHeight - 30,
      tzDate: (moment) => uPlot.tzDate(new Date(moment * 1000), "UTC"),
      padding: [8, 36, 0, 6],
      cursor: { y: false, drag: { x: false } },
      scales: { y: { range: (_, low, high) => [Math.floor((low - 1) / 5) * 5, Math.ceil((high + 1) / 5) * 5] } },
      series: [{ label: "Date", value: (_, moment) => date(moment ?? time) }, ...lines],
      axes: [
        { ...axis, size: 34, gap: 10, space: (_, __, first, last) => (last - first > 2000 * DAY ? 45 : 90), grid: { show: false }, values: dateLabels },
        { ...axis, size: 34, incrs: [5, 10, 20, 50], grid: { stroke: colour("line"), width: 1 } },
      ],
    },
    [0, ...lines.map((_, index) => index + 1)].map((column) => points.map((point) => point[column])),
    box,
  );
}

draw();
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "profile" && draw());
document.addEventListener("theme-changed", draw);
addEventListener("resize", draw);
for (const query of ["print", "(prefers-color-scheme: dark)"]) matchMedia(query).addEventListener("change", draw);
