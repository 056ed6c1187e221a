import { consoleViews } from "../console/routes";
import type { View } from "./view";

export const views: View[] = [...consoleViews];
