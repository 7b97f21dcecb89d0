import type { Page } from "@playwright/test";

const POLICY_BREACH = /Content Security Policy/i;

/** A list that fills with the page's uncaught errors and policy breaches, from the moment that it loaded. */
export async function watchPage(page: Page): Promise<string[]> {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => POLICY_BREACH.test(message.text()) && problems.push(message.text()));
  for (const error of await page.pageErrors()) problems.push(error.stack ?? error.message);
  for (const message of await page.consoleMessages())
    if (POLICY_BREACH.test(message.text())) problems.push(message.text());
  // A blocked eval is not logged, but it is reported.
  await page.evaluate(() => {
    const log = (reports: Report[]) =>
      reports.forEach(({ body }) => console.error("Content Security Policy:", JSON.stringify(body)));
    new ReportingObserver(log, { types: ["csp-violation"], buffered: true }).observe();
  });
  return problems;
}
