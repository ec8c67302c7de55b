// The step times, the counts, the digest and the timeline.
import { KEPT_TIMES, type Show } from "../play/show.js";
import { element, setText } from "./elements.js";

// A page's clock may tick only every 0.1 ms, which a mean over many steps sees through.
function meanOf(times: readonly number[]): string {
  const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
  return times.length > 0 ? `${mean.toFixed(mean < 1 ? 3 : 2)} ms` : "– ms";
}

function plot(series: Record<string, readonly number[]>): void {
  const canvas = element<HTMLCanvasElement>("plot");
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const { width, height } = canvas;
  const colourOf = (name: string): string => getComputedStyle(canvas).getPropertyValue(`--${name}`);
  const top = 2 ** Math.ceil(Math.log2(Math.max(0.5, ...Object.values(series).flat())));
  pen.clearRect(0, 0, width, height);
  pen.fillStyle = colourOf("line");
  for (const y of [0, height - 2]) pen.fillRect(0, y, width, 2);
  pen.lineWidth = 3;
  pen.lineJoin = "round";
  for (const [name, times] of Object.entries(series)) {
    pen.beginPath();
    times.forEach((time, i) => pen.lineTo((i * width) / (KEPT_TIMES - 1), (height - 2) * (1 - time / top)));
    pen.strokeStyle = colourOf(name);
    pen.stroke();
  }
  pen.font = "20px system-ui";
  pen.fillStyle = colourOf("faint");
  pen.fillText(`${top} ms`, 0, 24);
}

export function showFigures({ world, timeline, times, rival }: Show): void {
  const info = world.info();
  const counts = {
    bodies: info.body_count,
    awake: info.awake_body_count,
    contacts: info.contact_count,
    joints: info.joint_count,
  };
  for (const [id, count] of Object.entries(counts)) setText(id, count.toLocaleString("en"));
  setText("digest", world.digest().toString(16).padStart(16, "0"));
  setText("step-time", meanOf(times));
  setText("our-time", `Cairn ${meanOf(times)}`);
  setText("their-time", `Rapier ${meanOf(rival?.times ?? [])}`);
  setText("tick", String(info.tick));
  Object.assign(element("timeline"), { min: timeline.first, max: timeline.last, value: info.tick });
  if (element<HTMLDetailsElement>("figures").open) plot({ rival: rival?.times ?? [], accent: times });
}
