import { expect, test } from "vitest";
import { twoGenotypes } from "../support/data.ts";
import { accessibilityFaults, button, drop, usePage } from "../support/page.ts";

const open = usePage();

const press = (name) => (page) => button(page, name).click();
const choose = (label, value) => (page) => page.getByLabel(label).selectOption(value);
const runMethod = (name) => async (page) => {
  await page.getByRole("radio", { name }).check();
  await button(page, "Run").click();
};

/** What shows that each screen is there, and the actions that lead to it from the one before. */
const SCREENS = [
  [".drop-zone"],
  ["[role=alert]", (page) => drop(page, { "notes.csv": "" })],
  [
    ".levels",
    (page) => drop(page, { "genotypes.csv": twoGenotypes() }),
    choose("Sample column", "sample"),
    (page) => page.getByText("Advanced").click(),
  ],
  ["#figure-gene svg", press("Run")],
  [".selection", press("Select")],
  [".companions", press("Genes")],
  ["#figure-heatmap svg", press("Programmes")],
  ["#figure-cells svg", press("Embedding")],
  ["#figure-delay svg", press("Groups"), choose("Condition column", "genotype"), press("Measure the delay")],
  ["#figure-paired-coefficients svg", choose("Group column", "genotype"), press("Fit each")],
  ["#figure-refits svg", press("Robustness"), press("Test robustness")],
  ["#figure-cell svg", press("Fit"), runMethod("Gaussian process")],
  ["#figure-calibration svg", runMethod("Classifier")],
  ["#figure-kendall-tau svg", runMethod("Compare methods")],
  ["#figure-clusters svg", runMethod("Cluster the cells")],
  ['[aria-label="Erase genotypes.csv"]', press("Save"), (page) => page.getByLabel("Keep these data").check()],
];

const overflowing = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("html, main, header, .settings")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map(({ tagName }) => tagName),
  );

test.each([
  ["light", 1280, 720],
  ["dark", 820, 1180],
])(
  "in %s at %i × %i, axe finds nothing serious on any screen, and nothing overflows",
  async (colorScheme, width, height) => {
    const page = await open("", { colorScheme, viewport: { width, height } });
    const check = async (name) =>
      expect.soft([await accessibilityFaults(page), await overflowing(page)], name).toEqual([[], []]);
    for (const [sign, ...actions] of SCREENS) {
      for (const act of actions) await act(page);
      await page.locator(sign).waitFor();
      await page.locator(".progress").waitFor({ state: "hidden" });
      await check(sign);
    }

    await page.getByRole("radio", { name: "Gaussian process" }).check();
    await page.getByLabel("Inference").selectOption("sample");
    await page.getByLabel("Draws").fill("100000");
    await button(page, "Run").click();
    await page.locator("#figure-preview svg").waitFor();
    await page
      .locator(".progress")
      .evaluate((notice) => Promise.all(notice.getAnimations().map(({ finished }) => finished)));
    await check("busy");
    await button(page, "Cancel").click();

    const other = await open("?example=myoblasts", { colorScheme, viewport: { width, height } });
    await button(other, "Programmes").click();
    await other.locator(".terms").waitFor();
    expect(await accessibilityFaults(other)).toEqual([]);
    await button(other, "Data").click();
    await other.getByRole("button", { name: /^Simulation/ }).click();
    await other.locator("#figure-true-time svg").waitFor();
    expect(await accessibilityFaults(other)).toEqual([]);
  },
);

test("an analysis can be done from the keyboard alone", async () => {
  const page = await open();
  const reach = async (name) => {
    const target = page.getByRole("button", { name }).first();
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses, String(name)).toBeLessThan(300);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await reach(/Mouse embryos/);
  await page.locator(".findings").waitFor();
  await reach("Exclude 2C");
  await reach(/^Run$/);
  await page.getByLabel("Earlier runs").waitFor();
  await reach(/^Genes$/);
  await reach(/^Gata4$/);
  await expect.poll(() => page.locator("#figure-gene [data-gene]").textContent()).toBe("Gata4");
  await reach(/^Save$/);
  const [download] = await Promise.all([page.waitForEvent("download"), reach("Save project")]);
  expect(download.suggestedFilename()).toBe("Mouse-embryos.celldial");
});
