// The catalogue of jobs, each with its ladder.

import { count, duration, fill, h, number } from "./dom.js";
import { button, career, graded, need, nodeLink, reason } from "./parts.js";

function rung(rank, isHeld) {
  return h("li", { "aria-current": isHeld && "step" },
    h("p.rank", h("strong", rank.name), isHeld && h("span.tag", "You"), h("span.quiet", `${number(rank.pay)} a shift`)),
    rank.needs.map(need),
    rank.shifts > 0 && h("p.quiet", `After ${count(rank.shifts, "shift")} at the rank below`));
}

function card(job, held) {
  const isHeld = held?.job === job.id;
  return h("article.card",
    h("h2", job.name),
    h("p.quiet", `${job.days.join(" ")} · ${duration(job.shift)} a shift`),
    job.suited.paced && h("p", graded(job.suited.colour, `Affinity ${number(job.suited.affinity)} · ${job.suited.word}`)),
    job.text && h("p.flavour", job.text),
    h("ol.ladder", job.ranks.map((rank, index) => rung(rank, isHeld && held.rank === index + 1))),
    job.learns.length > 0 && h("p.quiet", "Practises ", job.learns.map(([id, name], index) => [index > 0 && ", ", nodeLink(id, name)])),
    h("footer",
      isHeld
        ? button("Quit", { do: "job", verb: "quit" })
        : [button("Take the job", { do: "job", verb: "hire", id: job.id }, { why: job.why, kind: "primary", name: `Take the job: ${job.name}` }), reason(job.why)]));
}

export function work() {
  const element = h("div.cards");
  const update = (view) => fill(element, view.career && h("div.card.wide", career(view.career)), view.jobs.map((job) => card(job, view.career)), !view.jobs.length && h("p.quiet", "No mod defines a job."));
  return { element, update };
}
