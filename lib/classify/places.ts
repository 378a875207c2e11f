import { NONE } from "../arrays.ts";

export interface Places {
  /** The expected time: the labels' times, or their ranks from 1, weighted by their probabilities. */
  pseudotime: Float32Array;
  predicted: Int32Array;
  probability: Float32Array;
}

/** `probabilities` runs label by label, and is NaN for cells that have none. */
export function placesOf(probabilities: Float32Array, times: number[]): Places {
  const cells = probabilities.length / times.length;
  const places = {
    pseudotime: new Float32Array(cells),
    predicted: new Int32Array(cells).fill(NONE),
    probability: new Float32Array(cells),
  };
  for (const [level, time] of times.entries()) {
    for (let cell = 0; cell < cells; cell++) {
      const probability = probabilities[level * cells + cell];
      places.pseudotime[cell] += probability * time;
      if (probability > places.probability[cell])
        [places.predicted[cell], places.probability[cell]] = [level, probability];
    }
  }
  return places;
}
