import { offerChecks } from "./dice.js";

offerChecks();
