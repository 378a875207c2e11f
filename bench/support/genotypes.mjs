import { cross, range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";

/**
 * One table with the columns time, sample and genotype. Mutants are `delay` labels behind. Sixteen genes switch on or
 * off at times of their own, and each sample has a batch shift and a small error in its time.
 */
export function twoGenotypes({ delay = 0, replicates = 3, seed = 1 } = {}) {
  const normal = randomNormal.source(randomLcg((seed * Math.SQRT2) % 1))();
  const genes = range(40);
  const trend = (gene, time) => (gene < 16 ? ((-1) ** gene * 3) / (1 + Math.exp(-1.5 * (time + 1 - 0.4 * gene))) : 0);
  const rows = cross(["wt", "mut"], range(5), range(replicates), (genotype, label, replicate) => {
    const shifts = genes.map(() => 0.3 * normal());
    const sampleTime = label + 0.15 * normal() - (genotype === "mut" ? delay : 0);
    const sample = `${genotype}${label}_${replicate}`;
    return range(20).map((cell) => {
      const time = sampleTime + 0.3 * normal();
      const values = genes.map((gene) => (10 + shifts[gene] + trend(gene, time) + normal()).toFixed(2));
      return [`cell_${sample}_${cell}`, label, sample, genotype, ...values];
    });
  });
  const table = [["cell", "time", "sample", "genotype", ...genes.map((gene) => `gene${gene}`)], ...rows.flat()];
  return `${table.join("\n")}\n`;
}
