// The catalogue of jobs, each with its ladder.

import { button, reason } from "./controls.js";
import { between, fill, h } from "./dom.js";
import { career, dotted, empty, graded, need, nodeLink } from "./parts.js";
import { duration, t, timeOfDay, weekdays } from "./texts.js";

function rung(rank, isHeld) {
  return h(
    "li",
    { "aria-current": isHeld && "step" },
    h("p.rank", h("strong", rank.name), isHeld && h("span.tag", t("YOU")), h("span.quiet", t("PAY", rank))),
    rank.needs.map(need),
    rank.shiftsText && h("p.quiet", rank.shiftsText),
  );
}

function taking(job, { lock, shown }) {
  const warning = shown.lossText;
  if (shown.career?.job === job.id)
    return [button(t("QUIT"), { do: "job", verb: "quit" }, { why: lock, warning }), reason(lock)];
  const why = lock ?? job.why;
  const hedged = warning && job.hasTrial ? t("IF_TAKEN_ON", { warning }) : warning;
  const label = job.hasTrial ? t("APPLY") : t("TAKE_JOB");
  const name = t("DEED_AT", { deed: label, name: job.name });
  return [button(label, { do: "hire", job: job.id }, { why, name, warning: hedged, kind: "primary" }), reason(why)];
}

function card(job, view) {
  const held = view.shown.career;
  return h(
    "article.card",
    h("h2", job.name),
    h("p.quiet", dotted(weekdays(job.days), t("SHIFT_LENGTH", { length: duration(job.shift) }))),
    (job.placeName || job.start !== null) &&
      h("p.quiet", dotted(job.placeName, job.start !== null && t("STARTS_AT", { time: timeOfDay(job.start) }))),
    job.suited.paced &&
      h("p", graded(job.suited.colour, t("AFFINITY_OF", { n: job.suited.affinity }), job.suited.word)),
    job.text && h("p.flavour", job.text),
    h(
      "ol.ladder",
      job.ranks.map((rank, index) => rung(rank, held?.job === job.id && held.rank === index + 1)),
    ),
    job.learns.length > 0 &&
      h(
        "p.quiet",
        t("PRACTISES"),
        " ",
        between(
          job.learns.map(({ id, name }) => nodeLink(id, name)),
          ", ",
        ),
      ),
    h("footer", taking(job, view)),
  );
}

export function work() {
  const element = h("div.cards");
  function update(view) {
    const { career: held, jobs } = view.shown;
    fill(
      element,
      held && h("div.card.wide", career(held, view)),
      jobs.map((job) => card(job, view)),
      !jobs.length && empty("work", h("p", t("NO_JOBS"))),
    );
  }
  return { element, update };
}
