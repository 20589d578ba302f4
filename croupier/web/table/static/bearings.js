// What is amiss with the overhead camera's place, as items of the console's health.

import { t } from "./kit.js";

/** @param {{moving: boolean, zones_in_doubt: boolean}} camera */
export const bearings = ({ moving, zones_in_doubt }) => [
  moving && ["bad", t("Overhead is moving"), t("It keeps moving, so cards may be missed. Fix it to something steady.")],
  zones_in_doubt && [
    "bad",
    t("Check the zones"),
    t("Its picture has turned or changed shape. Each coup is asked about until the zones are set again in set-up."),
  ],
];
