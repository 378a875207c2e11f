import { randomLcg, randomNormal } from "d3-random";
import { fileFromBlob } from "../../dist/node.js";

/** Matérn-3/2 with unit variance at rising `times`, by dense Cholesky on knots and linear interpolation between. */
function curveDrawer(first, last, lengthScale, normal) {
  const knots = 400;
  const step = (last - first) / (knots - 1);
  const kernel = (gap, z = (Math.sqrt(3) * gap * step) / lengthScale) => (1 + z) * Math.exp(-z);
  const dot = (a, b, count) => {
    let sum = 0;
    for (let index = 0; index < count; index++) sum += a[index] * b[index];
    return sum;
  };
  const factor = [];
  for (let row = 0; row < knots; row++) {
    const own = new Float64Array(row + 1);
    for (let column = 0; column < row; column++)
      own[column] = (kernel(row - column) - dot(own, factor[column], column)) / factor[column][column];
    own[row] = Math.sqrt(1 + 1e-9 - dot(own, own, row));
    factor.push(own);
  }
  return () => {
    const noise = Float64Array.from({ length: knots }, normal);
    const values = factor.map((row) => dot(row, noise, row.length));
    return (time) => {
      const position = Math.min((time - first) / step, knots - 1.000001);
      const below = Math.floor(position);
      return values[below] + (position - below) * (values[below + 1] - values[below]);
    };
  };
}

/** Data drawn from DeLorean's model, with capture times 1, 2, … and the cells' true times. */
export function drawFromGp({
  cells,
  genes = 30,
  labels = 6,
  signalToNoise = 2,
  lengthScale = 1.5,
  timeSd = 0.5,
  sizeSd = 0,
  seed = 1,
}) {
  const normal = randomNormal.source(randomLcg(seed / 1009 + 0.1))();
  const captures = Array.from({ length: cells }, (_, cell) => (cell % labels) + 1);
  const times = captures.map((capture) => capture + timeSd * normal());
  const sizes = captures.map(() => sizeSd * normal());
  const drawCurve = curveDrawer(1 - 6 * timeSd, labels + 6 * timeSd, lengthScale, normal);
  const lines = [`gene,${captures.map((_, cell) => `cell${cell}`)}\n`, `time,${captures}\n`];
  for (let gene = 0; gene < genes; gene++) {
    const [curve, signal, noise] = [
      drawCurve(),
      Math.sqrt(signalToNoise * Math.exp(0.7 * normal())),
      Math.exp(0.25 * normal()),
    ];
    lines.push(
      `g${gene},${times.map((time, cell) => (10 + sizes[cell] + signal * curve(time) + noise * normal()).toFixed(3))}\n`,
    );
  }
  return { times, files: [fileFromBlob(new Blob(lines), "drawn.csv")] };
}

/** The share of cells whose 90% interval holds their true time. */
export const coverage = ({ lower, upper }, times) =>
  times.filter((time, cell) => lower[cell] <= time && time <= upper[cell]).length / times.length;
