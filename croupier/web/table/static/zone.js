/** This device's time zone. The table writes a sheet or a ledger in it, so that they agree with the page. */
export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
