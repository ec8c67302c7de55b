// A world's debug drawing as an object in a scene.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  LineBasicMaterial,
  LineSegments,
  SRGBColorSpace,
} from "three";

interface Lines {
  lines: { count: number; points: Float32Array; colours: Uint8Array };
}

/** What is needed of a `World`. */
export interface Drawable<Options, Drawing> {
  readonly dimension: 2 | 3;
  draw(options?: Options, into?: Drawing): Drawing;
}

const linearOf = Float32Array.from(
  { length: 256 },
  (_, byte) => new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r,
);

export class DebugLines<Options, Drawing extends Lines> extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #world: Drawable<Options, Drawing>;
  #drawing: Drawing | undefined;

  constructor(world: Drawable<Options, Drawing>) {
    super(makeGeometry(0), new LineBasicMaterial({ vertexColors: true, transparent: true, toneMapped: false }));
    this.#world = world;
    this.frustumCulled = false;
  }

  /** Draws the world as it is now. The options are those of `world.draw`. */
  update(options?: Options): void {
    const { dimension } = this.#world;
    const { count, points, colours } = (this.#drawing = this.#world.draw(options, this.#drawing)).lines;
    if (this.geometry.getAttribute("position").count < 2 * count) {
      this.geometry.dispose();
      this.geometry = makeGeometry(points.length / dimension);
    }
    const { position, color } = this.geometry.attributes;
    for (let i = 0; i < 2 * count; ++i) {
      for (let k = 0; k < dimension; ++k) position.array[3 * i + k] = points[dimension * i + k];
      for (let k = 0; k < 3; ++k) color.array[4 * i + k] = linearOf[colours[4 * i + k]];
      color.array[4 * i + 3] = colours[4 * i + 3] / 255;
    }
    position.needsUpdate = color.needsUpdate = true;
    this.geometry.setDrawRange(0, 2 * count);
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}

function makeGeometry(points: number): BufferGeometry {
  const attribute = (width: number): BufferAttribute =>
    new BufferAttribute(new Float32Array(width * points), width).setUsage(DynamicDrawUsage);
  return new BufferGeometry().setAttribute("position", attribute(3)).setAttribute("color", attribute(4));
}
