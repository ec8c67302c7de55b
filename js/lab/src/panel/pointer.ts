// The tools. A press that none of them takes is left to the camera.
import { Plane, Vector3 } from "three";
import { isFlat, type World } from "../engines.js";
import type { Lab } from "../lab.js";
import { aim, shoveOf, spawn, spotUnder } from "../play/hand.js";
import type { Show } from "../play/show.js";
import { build, dig, shoot, tileAt, type Tile } from "../play/wrecking.js";
import { element } from "./elements.js";

// In pixels. A press that strays further is no tap.
const TAP = 6;

export function watchPointer(lab: Lab): void {
  const canvas = element("view");
  const tool = (): string => element("tools").querySelector<HTMLInputElement>(":checked")?.value ?? "drag";

  // Follows one pointer until it lifts.
  function follow(down: PointerEvent, move: (event: PointerEvent) => void, end: (event: PointerEvent) => void): void {
    const { show } = lab;
    const listening = new AbortController();
    const listen = (event: PointerEvent): void => {
      if (event.pointerId !== down.pointerId) return;
      if (event.type !== "pointermove") listening.abort();
      if (lab.show === show) lab.act(() => (event.type === "pointermove" ? move : end)(event));
    };
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const)
      addEventListener(type, listen, listening);
  }

  function onTap(down: PointerEvent, work: () => void): void {
    const end = (up: PointerEvent): void => {
      if (up.type === "pointerup" && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) <= TAP) work();
    };
    follow(down, () => undefined, end);
  }

  // An edit becomes a part of its tick, so the first tick is stepped past, to be there to go back to.
  function wreck(show: Show, work: (world: World) => void): void {
    if (show.world.tick === show.timeline.first) lab.step();
    show.edit(work);
  }

  // A stroke that begins on a tile digs, and one that begins where there is none builds.
  function stroke(show: Show, down: PointerEvent): void {
    const tileUnder = (event: PointerEvent): Tile | undefined => {
      const point = aim(show.world, lab.stage.rayAt(event))?.point;
      return point && tileAt(show.world, point);
    };
    const builds = tileUnder(down)?.isEmpty;
    if (builds === undefined) return;
    down.stopImmediatePropagation();
    const move = (event: PointerEvent): void => {
      const tile = tileUnder(event);
      if (tile?.isEmpty === builds) wreck(show, (world) => (builds ? build : dig)(world, tile));
    };
    move(down);
    follow(down, move, () => undefined);
  }

  function press(down: PointerEvent): void {
    const { show, stage, reach } = lab;
    if (!show?.isLive || down.button !== 0 || !down.isPrimary) return;
    const [{ world }, ray] = [show, stage.rayAt(down)];
    if (tool() === "dig") return stroke(show, down);
    if (tool() === "shoot") return onTap(down, () => wreck(show, () => shoot(world, ray, reach)));
    if (tool() === "spawn") {
      const place = (): Vector3 => aim(world, ray)?.point ?? ray.at(stage.controls.getDistance(), new Vector3());
      return onTap(down, () => show.edit(() => spawn(world, place(), reach)));
    }
    const spot = spotUnder(world, ray);
    if (!spot) return;
    down.stopImmediatePropagation();
    if (tool() === "shove") return show.shove(spot, shoveOf(world, spot, ray, reach));
    const plane = new Plane().setFromNormalAndCoplanarPoint(
      isFlat(world) ? new Vector3(0, 0, 1) : ray.direction,
      spot.point,
    );
    const move = (event: PointerEvent): void =>
      show.pull(spot, stage.rayAt(event).intersectPlane(plane, new Vector3()) ?? spot.point);
    move(down);
    follow(down, move, () => show.letGo());
  }

  canvas.addEventListener("pointerdown", (event) => lab.act(() => press(event)), { capture: true });
}
