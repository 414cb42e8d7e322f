export default {
  testDir: ".",
  outputDir: "../../test-results",
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  fullyParallel: true,
  use: {
    viewport: { width: 1200, height: 760 },
    launchOptions: {
      executablePath: process.env.CLEW_BROWSER,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-gpu"],
    },
  },
};
