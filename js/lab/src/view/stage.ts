// The renderer, the lights and the camera. It draws one picture, or two from the same eye.
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { reachOf, type Framing } from "./framing.js";

const SKY = new three.Color("#e4eaee");
const FIELD_OF_VIEW = { flat: 18, solid: 36 };
const EYE = { flat: new three.Vector3(0, 0.07, 1), solid: new three.Vector3(0.4, 0.42, 1) };
// The part of the picture's height that the caption and the controls leave free.
const FREE_HEIGHT = 0.74;
// In pixels. Pictures that are stacked stop short of the controls, as #halves does.
const FOOTER = 100;

export class Stage {
  readonly controls: OrbitControls;
  readonly #canvas: HTMLCanvasElement;
  readonly #renderer: three.WebGLRenderer;
  readonly #scene = new three.Scene();
  readonly #camera = new three.PerspectiveCamera();
  readonly #sun = new three.DirectionalLight("#fff4e2", 1.9);
  #halves: three.Object3D[][] = [];
  #reach = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#renderer = new three.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#scene.background = SKY;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(2048, 2048);
    this.#sun.shadow.radius = 2.5;
    this.#scene.add(new three.HemisphereLight("#f2f6ff", "#b3a898", 1.9), this.#sun, this.#sun.target);
    this.controls = new OrbitControls(this.#camera, canvas);
    this.controls.zoomToCursor = true;
  }

  /** Whether two pictures lie one above the other. */
  get isStacked(): boolean {
    return this.#canvas.clientWidth < this.#canvas.clientHeight;
  }

  /** Takes what is in each picture. */
  present(halves: three.Object3D[][]): void {
    this.#scene.remove(...this.#halves.flat());
    this.#scene.add(...halves.flat());
    this.#halves = halves;
  }

  lookAt(framing: Framing, isFlat: boolean): void {
    const [camera, { controls }] = [this.#camera, this];
    const { width, height } = this.#viewport(0);
    const reach = (this.#reach = reachOf(framing));
    const backwards = (isFlat ? EYE.flat : (framing.from ?? EYE.solid)).clone().normalize();
    camera.fov = isFlat ? FIELD_OF_VIEW.flat : FIELD_OF_VIEW.solid;
    camera.position.copy(backwards);
    camera.lookAt(0, 0, 0);
    const slope = Math.tan(three.MathUtils.degToRad(camera.fov / 2));
    let distance = 0;
    for (let i = 0; i < 8; ++i) {
      const corner = new three.Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(framing.extents);
      const { x, y, z } = corner.applyQuaternion(camera.quaternion.clone().invert());
      distance = Math.max(distance, z + Math.max((Math.abs(x) * height) / width, Math.abs(y) / FREE_HEIGHT) / slope);
    }
    camera.position.copy(framing.centre).addScaledVector(backwards, distance);
    controls.target.copy(framing.centre);
    [controls.minDistance, controls.maxDistance] = [distance / 200, distance * 8];
    controls.enableRotate = !isFlat;
    controls.mouseButtons.LEFT = isFlat ? three.MOUSE.PAN : three.MOUSE.ROTATE;
    controls.touches.ONE = isFlat ? three.TOUCH.PAN : three.TOUCH.ROTATE;
    controls.update();

    const light = this.#sun;
    light.target.position.copy(framing.centre);
    light.position
      .set(-0.55, 1, isFlat ? 1.1 : 0.6)
      .setLength(6 * reach)
      .add(framing.centre);
    const half = 1.9 * reach;
    Object.assign(light.shadow.camera, {
      left: -half,
      right: half,
      bottom: -half,
      top: half,
      near: reach,
      far: 14 * reach,
    });
    light.shadow.camera.updateProjectionMatrix();
    light.shadow.normalBias = reach / 120;
  }

  /** The ray under the pointer, in whichever picture that is. */
  rayAt({ clientX, clientY }: PointerEvent): three.Ray {
    const bounds = this.#canvas.getBoundingClientRect();
    const { width, height } = this.#viewport(0);
    const [x, y] = [clientX - bounds.left, clientY - bounds.top].map((place, axis) => {
      const size = axis ? height : width;
      return (2 * (size < (axis ? bounds.height : bounds.width) - 1 ? place % size : place)) / size - 1;
    });
    const caster = new three.Raycaster();
    this.#camera.updateMatrixWorld();
    caster.setFromCamera(new three.Vector2(x, -y), this.#camera);
    return caster.ray;
  }

  render(): void {
    const [renderer, camera, { clientWidth, clientHeight }] = [this.#renderer, this.#camera, this.#canvas];
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      this.#canvas.width !== Math.floor(clientWidth * ratio) ||
      this.#canvas.height !== Math.floor(clientHeight * ratio)
    ) {
      renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    }
    const distance = this.controls.getDistance();
    const horizon = 2 * distance + 10 * this.#reach;
    this.#scene.fog = Object.assign(this.#scene.fog ?? new three.Fog(SKY), {
      near: distance + this.#reach,
      far: horizon,
    });
    renderer.setScissorTest(false);
    renderer.setClearColor(SKY);
    renderer.clear();
    renderer.setScissorTest(true);
    this.#halves.forEach((half, index) => {
      const { x, y, width, height } = this.#viewport(index);
      Object.assign(camera, { aspect: width / height, near: distance / 30, far: horizon }).updateProjectionMatrix();
      for (const object of this.#halves.flat()) object.visible = half.includes(object);
      renderer.setViewport(x, y, width, height);
      renderer.setScissor(x, y, width, height);
      renderer.render(this.#scene, camera);
    });
  }

  #viewport(index: number): { x: number; y: number; width: number; height: number } {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (this.#halves.length < 2) return { x: 0, y: 0, width, height };
    if (!this.isStacked) return { x: (index * width) / 2, y: 0, width: width / 2, height };
    const each = (height - FOOTER) / 2;
    return { x: 0, y: FOOTER + (1 - index) * each, width, height: each };
  }
}
