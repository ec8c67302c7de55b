// The faces of what one cell fills, in a cell of side one. A 2D cell is made a prism of that depth.

/** What is needed of a cell's type. */
export interface CellExtent {
  low: ArrayLike<number>;
  high: ArrayLike<number>;
  slope?: ArrayLike<number> | null;
  points?: ArrayLike<ArrayLike<number>>;
}

/** @internal */
export interface Face {
  /** Counter-clockwise from outside. */
  corners: number[][];
  /** Of length one only if it is along an axis. */
  normal: number[];
  /** Whether it lies in the side of the cell that its normal points to. */
  isOuter: boolean;
}

/** @internal */
export interface Figure {
  faces: Face[];
  isBox: boolean;
  isFull: boolean;
}

const STEPS = 16;

// Andrew's monotone chain, counter-clockwise.
function hullOf(points: number[][]): number[][] {
  const turn = (a: number[], b: number[], c: number[]): number =>
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const half = (sorted: number[][]): number[][] => {
    const chain: number[][] = [];
    for (const point of sorted) {
      while (chain.length > 1 && turn(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}

function pointsOf({ low, high, slope, points }: CellExtent): number[][] {
  if (points?.length) return Array.from(points, (point) => Array.from(point));
  return [low[0], high[0]].flatMap((x, side) => [low[1], slope?.[side] ?? high[1]].map((y) => [x, y]));
}

/** @internal */
export function figureOf(extent: CellExtent): Figure {
  const outline = hullOf(pointsOf(extent).map((point) => point.map((steps) => steps / STEPS)));
  const [back, front] = extent.low.length > 2 ? [extent.low[2] / STEPS, extent.high[2] / STEPS] : [0, 1];
  const faceOf = (corners: number[][], normal: number[]): Face => {
    const axis = normal.filter(Boolean).length === 1 ? normal.findIndex(Boolean) : -1;
    if (axis < 0) return { corners, normal, isOuter: false };
    return { corners, normal: normal.map(Math.sign), isOuter: corners[0][axis] === Number(normal[axis] > 0) };
  };
  const sides = outline.map((a, i) => {
    const b = outline[(i + 1) % outline.length];
    return faceOf(
      [
        [...a, back],
        [...b, back],
        [...b, front],
        [...a, front],
      ],
      [b[1] - a[1], a[0] - b[0], 0],
    );
  });
  const cap = (z: number): number[][] => outline.map((point) => [...point, z]);
  const faces = [...sides, faceOf(cap(front), [0, 0, 1]), faceOf(cap(back).reverse(), [0, 0, -1])];
  const isBox = faces.every(({ normal }) => normal.filter(Boolean).length === 1);
  return { faces, isBox, isFull: faces.every(({ isOuter }) => isOuter) };
}
